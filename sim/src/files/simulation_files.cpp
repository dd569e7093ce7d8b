#include "files/simulation_files.hpp"

#include <fmt/format.h>

#include "files/file_header.hpp"
#include "files/limit_warnings.hpp"
#include "files/state_codec.hpp"

namespace tw::detail {

void SimulationFiles::save(const std::filesystem::path& file, std::string_view note) {
  engine_.require_whole("save");
  engine_.require_capturable("a save");
  time_.take_in_edits();  // They may have dropped the future that the next tick's rate comes from.
  FrameWriter out(file);
  const State state = engine_.capture();
  const MessageList answers = time_.coming_answers(patience_);
  write_header(out, {.app = app_name(), .note = std::string(note)});
  write_state(out, state);
  out.put(time_.next_rate());
  write_answers(out, answers);
  out.finish();

  warn_of_broken_limits(state, *engine_.warnings());
  for (std::size_t i = 0; i < answers.size(); ++i) {
    if (!engine_.schedule().has_reader(answers[i].type())) warn_of_lost_jobs(answers[i].type()->name());
  }
}

LoadReport SimulationFiles::load(FrameReader in, const LoadOptions& options) {
  engine_.require_between_ticks("load");
  engine_.require_capturable("a save");
  expect_header(in, false, app_name());
  ValueReader values(in, options);
  const State state = read_state(values, engine_);
  const double rate = read_rate(in);
  const MessageList answers = read_answers(values, engine_);
  in.expect_end();

  time_.adopt(state);
  time_.set_rate(rate);
  for (std::size_t i = 0; i < answers.size(); ++i) time_.jobs().add_answer(answers[i]);
  for (const std::string& name : values.report().dropped) warn_of_lost_jobs(name);
  return std::move(values.report());
}

void SimulationFiles::record(const std::filesystem::path& file, std::string_view note) {
  engine_.require_whole("record");
  engine_.require_capturable("a recording");
  time_.record(file, {.is_recording = true, .app = app_name(), .note = std::string(note)});
}

void SimulationFiles::replay(FrameReader in) {
  engine_.require_between_ticks("replay");
  engine_.require_capturable("a recording");
  engine_.initial_resources();
  auto player = std::make_unique<Player>(std::move(in), app_name(), engine_);
  const State start = player->read_start();
  time_.replay(std::move(player), start);
}

/// What marks this app's files.
std::string SimulationFiles::app_name() const {
  if (!app_.empty()) return app_;
  std::string systems;
  for (const System& system : engine_.schedule().systems()) systems += ' ' + system.name();
  return "one with the systems" + systems;
}

/// If the type, which nothing reads, is an `Unanswered`.
void SimulationFiles::warn_of_lost_jobs(std::string_view type_name) const {
  if (!type_name.starts_with("tw::Unanswered<")) return;
  engine_.warnings()->give(fmt::format(
      "a job had not finished at a save, and so does not answer after a load: take tw::Events<{}> and start it again, "
      "or use start_due",
      type_name));
}

}  // namespace tw::detail
