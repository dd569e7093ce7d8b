#include "files/simulation_files.hpp"

#include <fmt/format.h>

#include "files/file_header.hpp"
#include "files/limit_warnings.hpp"
#include "files/new_file.hpp"
#include "files/state_codec.hpp"
#include "files/state_parts.hpp"

namespace tw::detail {

void Save::write(ByteSink& file) const {
  FrameWriter out(file);
  write_header(out, info);
  write_state(out, state);
  out.put(next_rate);
  write_answers(out, answers);
  out.finish();
}

Save SimulationFiles::capture() {
  engine_.require_whole("save");
  engine_.require_capturable("a save");
  time_.sync_edits();  // Edits may have dropped the future that the next tick's rate comes from.
  return {{.app = app_name()}, engine_.capture(), time_.next_rate()};
}

void SimulationFiles::save(const std::filesystem::path& file, std::string_view note) {
  Save save = capture();
  NewFile out(file);
  save.info.note = note;
  save.answers = time_.pending_answers(patience_);
  save.write(out);
  out.commit();

  warn_of_broken_limits(save.state, *engine_.warnings());
  for (std::size_t i = 0; i < save.answers.size(); ++i) {
    if (!engine_.schedule().has_reader(save.answers[i].type())) warn_of_lost_jobs(save.answers[i].type()->name());
  }
}

LoadReport SimulationFiles::load(FrameReader in, const LoadOptions& options) {
  ValueReader values(in, options);
  load(values);
  return std::move(values.report());
}

void SimulationFiles::load(ValueReader& values) {
  engine_.require_between_ticks("load");
  engine_.require_capturable("a save");
  expect_header(values.in(), false, app_name());
  const State state = read_state(values, engine_);
  const double rate = read_rate(values.in());
  const MessageList answers = read_answers(values, engine_);
  values.in().expect_end();

  time_.adopt(state);
  time_.set_rate(rate);
  for (std::size_t i = 0; i < answers.size(); ++i) time_.jobs().add_answer(answers[i]);
  for (const std::string& name : values.report().dropped) warn_of_lost_jobs(name);
}

void SimulationFiles::record(const std::filesystem::path& file, std::string_view note) {
  engine_.require_whole("record");
  engine_.require_capturable("a recording");
  time_.record(file, {.is_recording = true, .app = app_name(), .note = std::string(note)});
}

void SimulationFiles::replay(const FrameReader& in, bool is_open) {
  engine_.require_between_ticks("replay");
  engine_.require_capturable("a recording");
  engine_.initial_resources();
  time_.start_replay(std::make_unique<Replay>(in, app_name(), engine_, is_open));
}

std::string SimulationFiles::app_name() const {
  if (!app_.empty()) return app_;
  std::string systems;
  for (const System& system : engine_.schedule().systems()) systems += ' ' + system.name();
  return "one with the systems" + systems;
}

/// Warns if a type that no system reads is an `Unanswered`.
void SimulationFiles::warn_of_lost_jobs(std::string_view type_name) const {
  if (!type_name.starts_with("tw::Unanswered<")) return;
  engine_.warnings()->give(fmt::format(
      "a job had not finished at a save, and so does not answer after a load: take tw::Events<{}> and start it again, "
      "or use start_due",
      type_name));
}

}  // namespace tw::detail
