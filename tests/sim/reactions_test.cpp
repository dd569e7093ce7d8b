#include <fmt/format.h>

#include "sim/fixtures.hpp"

namespace tw::test {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

class Reactions : public testing::Test {
 protected:
  void watch(SystemOptions options = {}) {
    options.serial = true;
    const auto note = [this](Events<Added<Health>> added, Events<Removed<Health>> removed,
                             Events<Changed<Health>> changed) {
      for (const auto& [entity, value] : added) lines.push_back(fmt::format("{} got {}", entity.index, value.points));
      for (const auto& [entity, value, despawned] : removed)
        lines.push_back(fmt::format("{} {} {}", entity.index, despawned ? "died with" : "lost", value.points));
      for (const auto& [entity, before, value] : changed)
        lines.push_back(fmt::format("{} went from {} to {}", entity.index, before.points, value.points));
    };
    sim.add_system("watch", note, options);
  }

  std::vector<std::string> after_step(int ticks = 1) {
    sim.step(ticks);
    return std::exchange(lines, {});
  }

  std::vector<std::string> lines;
  Simulation sim{on_threads(2)};
};

TEST_F(Reactions, TellOfEachWayToComeAndGoOnceWithTheLastValue) {
  const std::vector<Entity> entities = spawn_numbered(sim, 4);
  sim.set_parent(entities[2], entities[1]);
  sim.add(entities[3], Lifetime::until({}));
  watch();
  sim.add_system("hurt", [](Health& health) { health.points += 10; });
  sim.add_system("end", [&](const Tick& tick, Commands commands) {
    if (tick.number > 1) return;
    commands.remove<Health>(entities[0]);
    commands.despawn(entities[1]);
    commands.despawn(commands.spawn(Health{77}));
  });
  EXPECT_THAT(after_step(), testing::UnorderedElementsAre("0 got 0", "1 got 1", "2 got 2", "3 got 3"));
  EXPECT_THAT(after_step(), ElementsAre("1 got 77", "0 lost 10", "1 died with 11", "1 died with 77", "3 died with 13",
                                        "2 died with 12"));
  EXPECT_THAT(after_step(), IsEmpty());
}

TEST_F(Reactions, TellOfAChangeOnlyIfTheValueDiffers) {
  const std::vector<Entity> entities = spawn_numbered(sim, 3000);
  watch();
  sim.add_system("write", [](const Tick& tick, Health& health) {
    health.points += tick.number == 2 && health.points == 2500 ? 1 : 0;
  });
  after_step(2);
  EXPECT_THAT(after_step(), ElementsAre("2500 went from 2500 to 2501"));

  sim.add(entities[2999], Health{-1});
  sim.add(entities[5], Enemy{});  // Both of these move to other rows.
  sim.edit<Health>(entities[7]).points = 7;
  EXPECT_THAT(after_step(), ElementsAre("2999 went from 2999 to -1"));
}

TEST_F(Reactions, SumUpTheChangesForASystemThatRunsSeldom) {
  const std::vector<Entity> entities = spawn_numbered(sim, 3);
  watch({.every = 4});
  after_step(4);
  for (const int points : {10, 20, 1}) {
    sim.each([points](Health& health) { health.points = points; });
    sim.step();
  }
  sim.despawn(entities[2]);
  EXPECT_THAT(after_step(), ElementsAre("2 died with 1", "0 went from 0 to 1"));
}

TEST_F(Reactions, DoNotDependOnWhenTheStateIsLookedAt) {
  watch();
  const Entity entity = sim.spawn(Health{1});
  auto& health = sim.edit<Health>(entity);
  for (const int points : {2, 3}) {
    sim.state_hash();
    health.points = points;
  }
  EXPECT_THAT(after_step(), ElementsAre("0 got 1", "0 went from 1 to 3"));
}

TEST_F(Reactions, TellOfTagsAndOfEveryEntity) {
  sim.add_system("watch",
                 [this](Events<Added<Enemy>> tagged, Events<Removed<Entity>> dead) {
                   lines.push_back(fmt::format("{} tagged, {} dead", tagged.size(), dead.size()));
                 },
                 {.serial = true});
  sim.spawn_many(2000, [](std::size_t) { return Enemy{}; });
  sim.despawn(sim.spawn());
  EXPECT_THAT(after_step(), ElementsAre("2000 tagged, 1 dead"));
}

}  // namespace
}  // namespace tw::test
