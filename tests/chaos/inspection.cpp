#include "chaos/inspection.hpp"

#include "chaos/choices.hpp"
#include "chaos/game.hpp"
#include "chaos/require.hpp"

namespace tw::chaos {
namespace {

/// A number of a unit's, or of the resource if there is no unit.
FieldPath random_field(const Inspector& inspector, Random& random) {
  const std::vector<EntitySearchResult> units = inspector.find("health");
  if (units.empty()) return {{}, "Totals.population"};
  const Entity unit = units[random.below(static_cast<std::uint32_t>(units.size()))].entity;
  return {unit, one_of(random, {"Health.points", "Position.x", "Unit.path[1].y", "Unit.wounds[0]"})};
}

std::optional<double> number_of(const std::optional<FieldValue>& value) { return value ? value->number : std::nullopt; }

void check_last_change(const Inspector& inspector, const FieldPath& field) {
  const std::optional<FieldChange> change = inspector.who_changed(field);
  if (!change) return;
  require(change->by.source != ChangeSource::unknown, "a tick did not repeat: {}", to_string(*change));
  require(number_of(change->after) == number_of(inspector.value(field)), "this is not the last change: {}",
          to_string(*change));
}

void check_series(const Inspector& inspector, const FieldPath& field, std::int64_t present) {
  const FieldSeries series = inspector.series(field);
  const auto index = static_cast<std::size_t>(present - series.first_tick);
  require(index < series.values.size() && series.values[index] == number_of(inspector.value(field)),
          "the plot of {} lacks its present value", to_string(field));
}

void check_spawn(const Inspector& inspector, Entity unit, std::int64_t present) {
  const std::optional<FieldChange> spawn = unit ? inspector.who_spawned(unit) : std::nullopt;
  if (spawn) require(spawn->tick <= present && spawn->by.system == "populate", "wrong answer: {}", to_string(*spawn));
}

void check_archetypes(const Inspector& inspector, std::size_t entities) {
  std::size_t sum = 0;
  for (const ArchetypeStatus& archetype : inspector.archetypes()) sum += archetype.entities;
  require(sum == entities, "the archetypes hold {} entities of {}", sum, entities);
}

void check_steps(const Inspector& inspector, Simulation& sim) {
  if (sim.moment().tick == sim.reach().oldest) return;
  std::size_t entities = 0;
  inspector.step_through(sim.moment().tick, [&](const TickStep&) { entities = sim.size(); });
  require(entities == sim.size(), "the last step of a tick leaves {} entities of {}", entities, sim.size());
}

}  // namespace

void ask_random_question(Simulation& sim, Random& random) {
  const Inspector inspector(sim);
  const std::uint64_t hash = sim.state_hash();
  const std::int64_t present = sim.moment().tick;
  const FieldPath field = random_field(inspector, random);
  do_one_of(random, {
                        [&] { check_last_change(inspector, field); },
                        [&] { check_series(inspector, field, present); },
                        [&] { check_spawn(inspector, field.entity, present); },
                        [&] { check_archetypes(inspector, sim.size()); },
                        [&] { check_steps(inspector, sim); },
                        [&] { require(!inspector.first_nan(), "the inspector finds a NaN"); },
                    });
  require(sim.state_hash() == hash, "a question has changed the state of tick {}", present);
}

void edit_random_field(Simulation& sim, Random& random) {
  const Inspector inspector(sim);
  const FieldPath field = random_field(inspector, random);
  if (random.chance(0.3F)) {
    inspector.undo_edit();
  } else if (field.entity && random.chance(0.3F)) {
    inspector.edit({field.entity, "Unit.name"}, "renamed");
  } else if (inspector.value(field)) {
    inspector.edit(field, std::to_string(random.below(40)));
  }
}

Breakpoint set_random_breakpoint(Simulation& sim, Random& random) {
  const Inspector inspector(sim);
  return inspector.break_when({random_field(inspector, random)}, [](const FieldChange& change) {
    require(number_of(change.before) != number_of(change.after), "this is no change: {}", to_string(change));
  });
}

}  // namespace tw::chaos
