#include "programs/inspector_checks.hpp"

#include <fmt/format.h>

#include <tickwork/sim/inspector.hpp>

#include "programs/comparison.hpp"

namespace tw::test {
namespace {

/// A number, or none if the field is not there.
using Reading = std::optional<double>;
using Read = std::function<Reading(model::World&)>;

struct Subject {
  FieldPath field;
  Read read;
};

template <class T>
Subject subject_of(Entity entity, const char* path, Reading (*read)(const T&)) {
  return {{entity, path}, [entity, read](model::World& world) {
            const T* component = world.find<T>(entity);
            return component ? read(*component) : std::nullopt;
          }};
}

Subject choose_subject(Entity entity, std::uint32_t roll) {
  const std::array subjects{
      subject_of<Position>(entity, "Position.x", [](const Position& position) { return Reading(position.x); }),
      subject_of<Hp>(entity, "Hp.points", [](const Hp& hp) { return Reading(hp.points); }),
      subject_of<Color>(entity, "Color.g", [](const Color& color) { return Reading(color.g); }),
      subject_of<Spin>(entity, "Spin.y", [](const Spin& spin) { return Reading(spin.y); }),
      subject_of<Sphere>(entity, "Sphere.radius", [](const Sphere& sphere) { return Reading(sphere.radius); }),
      subject_of<Wide>(entity, "Wide.x", [](const Wide& wide) { return Reading(wide.x); }),
      subject_of<Padded>(entity, "Padded.flag", [](const Padded& padded) { return Reading(padded.flag); }),
      subject_of<Big>(entity, "Big.words[3]", [](const Big& big) { return Reading(big.words[3]); }),
      subject_of<Bag>(entity, "Bag.items[0]",
                      [](const Bag& bag) { return bag.items.empty() ? Reading() : bag.items[0]; }),
      Subject{{{}, "Total.value"}, [](model::World& world) { return Reading(world.total.value); }}};
  return subjects[roll % subjects.size()];
}

/// Picks an entity that was alive, spawned or despawned in the world's last tick.
Entity choose_entity(model::World& world, std::uint32_t roll) {
  const std::vector<Entity>& recent = roll % 3 == 0 ? world.born : world.died;
  if (roll % 3 != 2 && !recent.empty()) return recent[roll / 3 % recent.size()];
  const std::vector<model::Row*> rows = world.rows();
  return rows.empty() ? Entity{0, 1} : rows[roll / 3 % rows.size()]->id;
}

std::string line_of(std::int64_t tick, const TickStep& step, Reading before, Reading after) {
  const auto text_of = [](Reading reading) { return reading ? fmt::format("{}", *reading) : "nothing"; };
  return fmt::format("tick {}, {}: {} to {}", tick, to_string(step), text_of(before), text_of(after));
}

std::string line_of(const std::optional<FieldChange>& change) {
  if (!change) return "none";
  const auto reading_of = [](const std::optional<FieldValue>& value) { return value ? value->number : std::nullopt; };
  return line_of(change->tick, change->by, reading_of(change->before), reading_of(change->after));
}

struct Answers {
  std::string last_change = "none";
  std::string first_change = "none";
  std::string spawn = "none";
  std::string despawn = "none";
  std::vector<Reading> series;
};

void add_tick(model::Timeline& model, std::int64_t tick, Entity entity, const Read& read, Answers& answers) {
  Reading first = answers.series.back();
  Reading latest = first;
  std::string line;
  const auto conclude = [&] {
    if (std::exchange(first, latest) == latest) return;
    if (tick <= model.present()) answers.last_change = line;
    if (answers.first_change == "none") answers.first_change = line;
  };
  model.step_through(tick, [&](const TickStep& step, model::World& world) {
    if (step.source == ChangeSource::app) conclude();
    if (const Reading now = read(world); now != latest) line = line_of(tick, step, std::exchange(latest, now), now);
    if (answers.spawn == "none" && std::ranges::count(world.born, entity) > 0)
      answers.spawn = line_of(tick, step, {}, {});
    if (answers.despawn == "none" && std::ranges::count(world.died, entity) > 0)
      answers.despawn = line_of(tick, step, {}, {});
  });
  conclude();
  answers.series.push_back(latest);
}

}  // namespace

void check_inspector(Simulation& sim, model::Timeline& model, std::uint32_t subject, std::uint32_t roll) {
  const std::int64_t oldest = sim.reach().oldest;
  const std::int64_t newest = model.newest_settled();
  const Entity entity = choose_entity(model.state_at(oldest + roll % (newest - oldest + 1)).world, roll / 64);
  const Subject chosen = choose_subject(entity, subject);
  Answers expected{.series = {chosen.read(model.state_at(oldest).world)}};
  for (std::int64_t tick = oldest + 1; tick <= newest; ++tick) add_tick(model, tick, entity, chosen.read, expected);

  const Inspector inspector(sim);
  const auto expect = [&](std::string_view question, const std::optional<FieldChange>& found,
                          const std::string& wanted) {
    require(line_of(found) == wanted,
            fmt::format("{} {} is '{}', as it is '{}'", question, to_string(chosen.field), wanted, line_of(found)));
  };
  expect("the last change of", inspector.who_changed(chosen.field), expected.last_change);
  expect("the first change of", inspector.find_first({chosen.field}), expected.first_change);
  expect("the spawn of the entity of", inspector.who_spawned(entity), expected.spawn);
  expect("the despawn of the entity of", inspector.who_despawned(entity), expected.despawn);
  const FieldSeries series = inspector.series(chosen.field);
  require(series.first_tick == oldest && series.values == expected.series, "a series is right");
  require(!inspector.first_nan(), "no NaN is found");
}

}  // namespace tw::test
