#include "inspector/system_table.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <map>

#include "inspector/resimulation.hpp"

namespace tw::detail {
namespace {

using Terms = std::span<const Term>;

/// A system's own terms if it runs for each entity, and otherwise the terms of each query and lookup.
std::vector<Terms> selections_of(const System& system) {
  if (system.per_entity()) return {system.terms()};
  std::vector<Terms> selections;
  for (const Term& term : system.terms()) {
    if (term.role == Role::query || term.role == Role::lookup) selections.push_back(term.terms);
  }
  return selections;
}

/// The names of the components that exclude a table by being present, or by being absent. With no table, the names of
/// all components that could.
std::vector<std::string> obstacles(Terms terms, bool by_being_there, const Table* table) {
  std::vector<std::string> names;
  for (const Term& term : terms) {
    if (admits(term.role, by_being_there) || term.type == type_id<Entity>) continue;
    if (!table || (std::ranges::count(table->archetype()->types, term.type) > 0) == by_being_there)
      names.push_back(printable(term.type->name()));
  }
  return names;
}

std::string why_none_match(Terms terms) {
  const std::vector<std::string> wanted = obstacles(terms, false, nullptr);
  const std::vector<std::string> unwanted = obstacles(terms, true, nullptr);
  std::string reason =
      wanted.empty() ? "there is no entity" : fmt::format("no entity has {}", fmt::join(wanted, " and "));
  return unwanted.empty() ? reason : fmt::format("{} without {}", reason, fmt::join(unwanted, " or "));
}

/// Returns an empty string if any of the system's selections matches the table.
std::string why_skipped(const System& system, const Table& table) {
  std::vector<std::string> reasons;
  for (const Terms terms : selections_of(system)) {
    const std::vector<std::string> lacks = obstacles(terms, false, &table);
    const std::vector<std::string> has = obstacles(terms, true, &table);
    if (lacks.empty() && has.empty()) return {};
    if (!lacks.empty()) reasons.push_back(fmt::format("it lacks {}", fmt::join(lacks, " and ")));
    if (!has.empty()) reasons.push_back(fmt::format("it has {}", fmt::join(has, " and ")));
  }
  return fmt::format("{}", fmt::join(reasons, "; "));
}

/// `run` is null if the tick was restored.
std::string why_not_run(const System& system, std::int64_t tick, const SystemRun* run) {
  if (tick == 0) return "no tick has run";
  if (!system.due_in(tick))
    return system.startup() ? "it runs only in tick 1" : fmt::format("it runs every {} ticks", system.options().every);
  if (!run) return "the last tick is not in history, so how it went is not known";
  if (run->outcome == SystemRun::Outcome::never_due) return "it was added after the last tick";
  return run->outcome == SystemRun::Outcome::ran ? "" : "its condition was false";
}

/// The last run of each system. An app that did not ask for history may not expect a tick to run again, so with
/// borrowed history no tick is run just to time it.
std::map<const System*, SystemRun> runs_of(Engine& engine, const Timekeeper& time) {
  const auto is_untimed = [](const SystemRun& run) { return !run.time; };
  if (const Engine::Runs known = engine.last_runs();
      !known || (!time.history_is_borrowed() && std::ranges::any_of(*known, is_untimed)))
    run_present_again(engine, time);

  std::map<const System*, SystemRun> by_system;
  if (Engine::Runs runs = engine.last_runs()) {
    runs->resize(engine.schedule().systems().size());
    for (const System& system : engine.schedule().systems()) by_system.emplace(&system, (*runs)[by_system.size()]);
  }
  return by_system;
}

}  // namespace

std::vector<SystemStatus> system_table(Engine& engine, const Timekeeper& time, Entity entity) {
  engine.schedule().prepare();
  std::map<const System*, SystemRun> runs = runs_of(engine, time);
  const Table* const table = engine.store().entities.locate(entity).table;
  std::vector<SystemStatus> rows;
  for (const System* system : engine.schedule().in_order()) {
    SystemStatus& row = rows.emplace_back(SystemStatus{system->name()});
    row.idle_reason = why_not_run(*system, engine.present(), runs.empty() ? nullptr : &runs[system]);
    row.ran = row.idle_reason.empty();
    if (row.ran) std::tie(row.entities, row.time) = std::tie(runs[system].entities, runs[system].time);
    if (row.entities == 0) row.idle_reason = why_none_match(selections_of(*system).front());
    if (table) row.skip_reason = why_skipped(*system, *table);
    if (entity && table == nullptr && !selections_of(*system).empty()) row.skip_reason = "it is dead";
  }
  return rows;
}

}  // namespace tw::detail
