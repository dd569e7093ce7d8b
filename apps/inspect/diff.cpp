#include <fmt/format.h>
#include <fmt/ranges.h>
#include <set>

#include "inspect/commands.hpp"
#include "inspect/value_diff.hpp"
#include "values/value_text.hpp"

namespace inspect {
namespace {

using tw::ValueView;
using tw::detail::in_quotes;
using tw::detail::printable;

/// Calls `visit(key, in_a, in_b)` for each key of either, with none for the side that lacks it.
template <class Key, class Value>
void for_each_of_either(const std::map<Key, Value>& a, const std::map<Key, Value>& b, const auto& visit) {
  for (const auto& [key, value] : a) {
    const auto other = b.find(key);
    visit(key, std::optional(value), other == b.end() ? std::nullopt : std::optional(other->second));
  }
  for (const auto& [key, value] : b) {
    if (!a.contains(key)) visit(key, std::optional<Value>(), std::optional(value));
  }
}

/// Values, keyed by their owner and the name of their type.
using Labelled = std::map<std::pair<std::string, std::string>, ValueView>;

/// Values of one type and owner are numbered in their order.
void add_numbered(Labelled& values, std::map<std::string, int>& counts, const std::string& owner, ValueView value) {
  values.emplace(std::pair(fmt::format("{} #{}", owner, ++counts[owner + value.type().name]), value.type().name),
                 value);
}

Labelled all_but_entities(const StoredState& state) {
  Labelled values;
  std::map<std::string, int> counts;
  for (const StoredValues& resource : state.resources)
    values.emplace(std::pair("resource", resource.type().name), resource[0]);
  for (const auto& [system, events] : state.unread) {
    for (std::size_t i = 0; i < events.size(); ++i)
      add_numbered(values, counts, "unread by " + in_quotes(system), events[i]);
  }
  for (const auto& [due, result] : state.due_jobs)
    add_numbered(values, counts, fmt::format("job due in tick {}", due), result[0]);
  return values;
}

std::map<std::string, const StoredTable*> tables_by_components(const StoredState& state) {
  std::map<std::string, const StoredTable*> tables;
  for (const StoredTable& table : state.tables) {
    std::set<std::string> names;
    for (const ValueView component : table.components_at(0)) names.insert(printable(component.type().name));
    tables.emplace(fmt::format("{{{}}}", fmt::join(names, ", ")), &table);
  }
  return tables;
}

std::optional<ValueView> find_type(std::span<const ValueView> values, const std::string& name) {
  const auto found = std::ranges::find_if(values, [&name](ValueView value) { return value.type().name == name; });
  return found == values.end() ? std::nullopt : std::optional(*found);
}

class FileDiff {
 public:
  FileDiff(std::optional<tw::Entity> only, std::ostream& out) : only_(only), diff_(out) {}

  std::size_t compare(StoredFile& a, StoredFile& b) {
    same_format_ = a.format() == b.format();
    if (!only_) compare_headers(a, b);
    compare_states(a.state(), b.state());
    compare_ticks(a, b);
    if (only_ && !found_entity_) throw tw::Error("neither file has that entity");
    return diff_.count();
  }

 private:
  void compare_numbers(std::string_view what, auto a, auto b) {
    diff_.compare_text(prefix_ + std::string(what), fmt::format("{}", a), fmt::format("{}", b));
  }

  void compare_headers(const StoredFile& a, const StoredFile& b) {
    diff_.compare_text("app", in_quotes(a.info().app), in_quotes(b.info().app));
    if (a.next_rate() && b.next_rate() && a.state().progress.rate == b.state().progress.rate)
      compare_numbers("next tick rate", a.next_rate().value_or(0), b.next_rate().value_or(0));
    compare_lists("answer of a job", a.answers(), b.answers());
    if (a.program().empty() || b.program().empty()) return;
    for (std::size_t i = 0; i < std::max(a.program().size(), b.program().size()); ++i) {
      const auto part_of = [i](const std::vector<tw::ProgramPart>& parts) {
        return i < parts.size() ? printable(parts[i].name + ' ' + parts[i].detail) : ValueDiff::absent;
      };
      diff_.compare_text(fmt::format("program #{}", i + 1), part_of(a.program()), part_of(b.program()));
    }
  }

  /// Compares two lists position by position, because their order is significant.
  void compare_lists(const std::string& owner, const std::vector<StoredValues>& a, const std::vector<StoredValues>& b) {
    const auto labelled = [&owner](const std::vector<StoredValues>& values) {
      Labelled all;
      for (const StoredValues& value : values)
        all.emplace(std::pair(fmt::format("{} #{}", owner, all.size() + 1), value.type().name), value[0]);
      return all;
    };
    compare_labelled(labelled(a), labelled(b));
  }

  void compare_labelled(const Labelled& a, const Labelled& b) {
    for_each_of_either(
        a, b, [this](const auto& label, auto in_a, auto in_b) { diff_.compare(prefix_ + label.first, in_a, in_b); });
  }

  void compare_states(const StoredState& a, const StoredState& b) {
    if (!only_) {
      compare_numbers("tick", a.progress.moment.tick, b.progress.moment.tick);
      compare_numbers("time in ns", a.progress.moment.time.count(), b.progress.moment.time.count());
      compare_numbers("tick rate", a.progress.rate, b.progress.rate);
      compare_numbers("seed", a.progress.seed, b.progress.seed);
      compare_labelled(all_but_entities(a), all_but_entities(b));
    }
    compare_entities(entities_of(a, only_), entities_of(b, only_));
    if (!only_) compare_orders(a, b);
  }

  void compare_entities(std::span<const StoredEntity> a, std::span<const StoredEntity> b) {
    while (!a.empty() || !b.empty()) {
      const bool in_a = !a.empty() && (b.empty() || a[0].id <= b[0].id);
      const bool in_b = !b.empty() && (a.empty() || b[0].id <= a[0].id);
      compare_entity(in_a ? a.data() : nullptr, in_b ? b.data() : nullptr);
      a = a.subspan(in_a ? 1 : 0);
      b = b.subspan(in_b ? 1 : 0);
    }
  }

  /// One of the two may be null.
  void compare_entity(const StoredEntity* a, const StoredEntity* b) {
    found_entity_ = true;
    const std::string owner = prefix_ + "entity " + to_string((a ? a : b)->id);
    const std::vector<ValueView> of_a = a ? a->components() : std::vector<ValueView>();
    const std::vector<ValueView> of_b = b ? b->components() : std::vector<ValueView>();
    diff_.compare_text(owner, a ? "alive" : ValueDiff::absent, b ? "alive" : ValueDiff::absent);
    for (const ValueView component : of_a) diff_.compare(owner, component, find_type(of_b, component.type().name));
    for (const ValueView component : of_b) {
      if (!find_type(of_a, component.type().name)) diff_.compare(owner, std::nullopt, component);
    }
  }

  /// The order of rows and of free ids is state too, and may be all that differs. Each gives one line at most.
  void compare_orders(const StoredState& a, const StoredState& b) {
    const auto sorted = [](std::vector<tw::Entity> ids) {
      std::ranges::sort(ids);
      return ids;
    };
    for_each_of_either(tables_by_components(a), tables_by_components(b),
                       [&](const std::string& name, auto in_a, auto in_b) {
                         if (in_a && in_b && sorted((*in_a)->ids) == sorted((*in_b)->ids))
                           compare_ids("archetype " + name + ", row", (*in_a)->ids, (*in_b)->ids);
                       });
    const auto next_first = [](const std::vector<tw::Entity>& ids) { return std::vector(ids.rbegin(), ids.rend()); };
    compare_ids("free id", next_first(a.ids.free_ids), next_first(b.ids.free_ids));
    compare_numbers("indices ever used", a.ids.slot_count, b.ids.slot_count);
    if (same_format_)
      compare_numbers("archetypes in the order of format 1", a.ids.format_1_order, b.ids.format_1_order);
  }

  void compare_ids(const std::string& what, std::span<const tw::Entity> a, std::span<const tw::Entity> b) {
    const auto [in_a, in_b] = std::ranges::mismatch(a, b);
    diff_.compare_text(fmt::format("{}{} #{}", prefix_, what, in_a - a.begin() + 1),
                       in_a == a.end() ? ValueDiff::absent : to_string(*in_a),
                       in_b == b.end() ? ValueDiff::absent : to_string(*in_b));
  }

  void compare_jumps(const std::optional<StoredState>& a, const std::optional<StoredState>& b) {
    if (a && b) compare_states(*a, *b);
    const auto text_of = [](const std::optional<StoredState>& jump) {
      return jump ? fmt::format("to tick {}", jump->progress.moment.tick) : ValueDiff::absent;
    };
    if (!only_ && !(a && b)) diff_.compare_text(prefix_ + "jump", text_of(a), text_of(b));
  }

  /// Once two states diverge they stay different, so only the first tick whose hashes differ is reported.
  void compare_hashes(const StoredTick& a, const StoredTick& b) {
    if (a.hashes.empty() || b.hashes.empty() || a.hashes == b.hashes || std::exchange(has_diverged_, true)) return;
    for_each_of_either(a.hashes, b.hashes, [this](const std::string& part, auto in_a, auto in_b) {
      const auto text_of = [](auto hash) { return hash ? fmt::format("{:016x}", *hash) : ValueDiff::absent; };
      diff_.compare_text(prefix_ + "hash of " + printable(part), text_of(in_a), text_of(in_b));
    });
  }

  void compare_ticks(StoredFile& a, StoredFile& b) {
    std::array<std::size_t, 2> counts{};
    for (;;) {
      const std::optional<StoredTick> of_a = a.take_tick();
      const std::optional<StoredTick> of_b = b.take_tick();
      if (!of_a && !of_b) break;
      counts[0] += of_a ? 1 : 0;
      counts[1] += of_b ? 1 : 0;
      if (of_a && of_b) compare_one_tick(*of_a, *of_b);
    }
    prefix_ = "at the end, ";
    compare_jumps(a.take_last_state(), b.take_last_state());
    prefix_.clear();
    if (!only_) compare_numbers("ticks recorded", counts[0], counts[1]);
  }

  void compare_one_tick(const StoredTick& a, const StoredTick& b) {
    prefix_ = fmt::format("before tick {}, ", a.number);
    compare_jumps(a.jump, b.jump);
    if (only_) return;
    prefix_ = fmt::format("tick {}, ", a.number);
    compare_numbers("tick rate", a.rate, b.rate);
    compare_lists("input", a.input, b.input);
    if (same_format_) compare_hashes(a, b);
  }

  std::optional<tw::Entity> only_;
  ValueDiff diff_;
  std::string prefix_;       // The place in a recording that the lines refer to.
  bool same_format_ = true;  // Each format hashes differently.
  bool found_entity_ = false;
  bool has_diverged_ = false;
};

}  // namespace

std::size_t diff(StoredFile& a, StoredFile& b, std::optional<tw::Entity> only, std::ostream& out) {
  return FileDiff(only, out).compare(a, b);
}

}  // namespace inspect
