#include <fmt/format.h>

#include "inspect/commands.hpp"
#include "values/value_text.hpp"

namespace inspect {
namespace {

using tw::detail::in_quotes;
using tw::detail::printable;

std::string typed_text(tw::ValueView value) { return printable(value.type().name) + ' ' + tw::detail::to_text(value); }

class TextDump {
 public:
  TextDump(std::optional<tw::Entity> only, std::ostream& out) : only_(only), out_(out) {}

  bool print(StoredFile& file) {
    const tw::FileInfo& info = file.info();
    out_ << fmt::format("{} in format {}{}\napp {}\nnote {}\n", info.is_recording ? "recording" : "save", file.format(),
                        info.cut_short ? ", cut short" : "", in_quotes(info.app), in_quotes(info.note));
    if (file.format() < 2) out_ << "This format has no fields, so the app's own types are shown as their bytes.\n";
    print_state(file.state());
    if (info.is_recording) print_ticks(file);
    if (only_) return found_;
    if (file.next_rate().value_or(file.state().progress.rate) != file.state().progress.rate)
      out_ << fmt::format("next tick rate {}\n", file.next_rate().value_or(0));
    for (const StoredValues& answer : file.answers()) out_ << "answer of a job: " << typed_text(answer[0]) << '\n';
    return true;
  }

 private:
  void print_state(const StoredState& state) {
    const std::vector<StoredEntity> entities = entities_of(state, only_);
    if (only_ && entities.empty()) return;
    found_ = true;
    std::size_t living = 0;
    for (const StoredTable& table : state.tables) living += table.ids.size();
    const auto& [moment, length, rate, seed] = state.progress;
    out_ << fmt::format("\nstate at tick {}: time {} s, tick rate {}, seed {}, entities {}, archetypes {}\n",
                        moment.tick, tw::to_seconds(moment.time), rate, seed, living, state.tables.size());
    if (!only_) print_all_but_entities(state);
    for (const StoredEntity& entity : entities) {
      out_ << "entity " << to_string(entity.id) << '\n';
      for (const tw::ValueView component : entity.components()) out_ << "  " << typed_text(component) << '\n';
    }
  }

  void print_all_but_entities(const StoredState& state) {
    for (const StoredValues& resource : state.resources) out_ << "resource " << typed_text(resource[0]) << '\n';
    for (const auto& [system, events] : state.unread) {
      for (std::size_t i = 0; i < events.size(); ++i)
        out_ << "unread by " << in_quotes(system) << ": " << typed_text(events[i]) << '\n';
    }
    for (const auto& [due, result] : state.due_jobs)
      out_ << "job due in tick " << due << ": " << typed_text(result[0]) << '\n';
  }

  void print_ticks(StoredFile& file) {
    if (!only_) out_ << '\n';
    for (const auto& [name, detail] : file.program()) {
      if (!only_) out_ << printable(name) << (detail.empty() ? "" : " ") << printable(detail) << '\n';
    }
    std::size_t ticks = 0;
    std::size_t hashed = 0;
    double rate = file.state().progress.rate;
    while (const std::optional<StoredTick> tick = file.take_tick()) {
      if (tick->jump) print_state(*tick->jump);
      ++ticks;
      hashed += tick->hashes.empty() ? 0 : 1;
      if (only_) continue;
      if (std::exchange(rate, tick->rate) != tick->rate)
        out_ << fmt::format("tick {}: tick rate {}\n", tick->number, rate);
      for (const StoredValues& message : tick->input)
        out_ << "tick " << tick->number << ": " << typed_text(message[0]) << '\n';
    }
    if (const std::optional<StoredState> last = file.take_last_state()) print_state(*last);
    if (!only_) out_ << fmt::format("\nticks {}, with hashes {}\n", ticks, hashed);
  }

  std::optional<tw::Entity> only_;
  std::ostream& out_;
  bool found_ = false;
};

}  // namespace

bool dump_text(StoredFile& file, std::optional<tw::Entity> only, std::ostream& out) {
  return TextDump(only, out).print(file);
}

}  // namespace inspect
