// Work on many entities in one call.

#include "sim/fixtures.hpp"

namespace tw::test {
namespace {

auto soldier(std::size_t i) {
  return std::tuple(Health{static_cast<int>(i)}, Enemy{}, Position(static_cast<float>(i), 0));
}

TEST(SpawnMany, GivesTheIdsAndRowsOfAsManySpawns) {
  Simulation bulk;
  Simulation single;
  for (const std::size_t count : {0, 1, 5, 1018, 3000}) {
    std::vector<Entity> spawned(count);
    bulk.spawn_many(spawned, soldier);
    for (std::size_t i = 0; i < count; ++i)
      ASSERT_EQ(spawned[i], std::apply([&](const auto&... each) { return single.spawn(each...); }, soldier(i)));
    for (std::size_t i = 0; i < count; i += 3) bulk.despawn(spawned[i]), single.despawn(spawned[i]);
    ASSERT_EQ(bulk.state_hash(), single.state_hash());
  }
}

TEST(SpawnMany, InASystemLeavesSnapshotsAloneAndIsNotBlended) {
  Simulation sim;
  sim.spawn_many(10, soldier);
  sim.add_system("march", [](Position& position) { position.y += 2; });
  sim.add_system("muster", [](World& world) { world.spawn_many(10, soldier); });
  const SnapshotRef before = sim.publish();
  sim.step();
  EXPECT_EQ(before->size(), 10U);
  EXPECT_THAT(drawn_at(sim.publish(), {3, 1}, 0.5F), is_near(3, 1, 0));
  EXPECT_THAT(drawn_at(sim.publish(), {13, 1}, 0.5F), is_near(3, 0, 0));
}

TEST(SpawnMany, KeepsThoseThatWereMadeBeforeAnError) {
  for (const int free_ids : {0, 1400, 1600}) {
    Simulation failed;
    Simulation whole;
    for (Simulation* sim : {&failed, &whole}) {
      for (const Entity entity : spawn_numbered(*sim, free_ids)) sim->despawn(entity);
    }
    const auto make = [](std::size_t i) { return i < 1500 ? soldier(i) : throw Error("no more"); };
    EXPECT_THAT([&] { failed.spawn_many(2000, make); }, fails_with("no more"));
    whole.spawn_many(1500, make);
    EXPECT_EQ(failed.state_hash(), whole.state_hash());
    const Entity next = whole.spawn();
    EXPECT_FALSE(failed.alive(next));
    EXPECT_EQ(failed.spawn(), next);
  }
}

TEST(SpawnMany, RefusesAnyUseOfTheWorldAndTooManyEntities) {
  Simulation sim;
  const Entity model = sim.spawn(Health{7});
  const auto spawn_after = [&sim](auto use) {
    return [&sim, use] { sim.spawn_many(3, [use](std::size_t) { return use(), Armour{}; }); };
  };
  EXPECT_THAT(spawn_after([&] { sim.get<Health>(model); }), fails_with("inside the function of `spawn_many`"));
  EXPECT_THAT(spawn_after([&] { sim.each([](const Armour&) {}); }), fails_with("inside the function of `spawn_many`"));
  EXPECT_THAT(spawn_after([&] { sim.spawn(); }), fails_with("inside the function of `spawn_many`"));
  EXPECT_THAT([&] { sim.spawn_many(SIZE_MAX, soldier); }, fails_with("at most 1000000000 entities"));
  EXPECT_EQ(sim.size(), 1U);
}

TEST(SpawnMany, GivesEachIdBeforeItMakesTheNext) {
  struct Link {
    Entity previous;
  };
  Simulation sim;
  std::vector<Entity> rope(1500);
  sim.spawn_many(rope, [&rope](std::size_t i) { return std::pair(Link{rope[i == 0 ? 0 : i - 1]}, Enemy{}); });
  EXPECT_FALSE(sim.get<Link>(rope[0]).previous);
  for (std::size_t i = 1; i < rope.size(); ++i) ASSERT_EQ(sim.get<Link>(rope[i]).previous, rope[i - 1]);
}

TEST(SpawnMany, EntersChildrenUnderTheirParent) {
  Simulation sim;
  const Entity parent = sim.spawn();
  sim.spawn_many(100, [parent](std::size_t) { return std::tuple(Health{}, Parent{parent}); });
  EXPECT_EQ(sim.size(), 101U);
  sim.despawn(parent);
  EXPECT_EQ(sim.size(), 0U);
}

TEST(Query, EnumeratesInTheOrderOfEach) {
  Simulation sim(on_threads(3));
  spawn_numbered(sim, 2500);
  spawn_numbered(sim, 40, Armour{});
  spawn_numbered(sim, 40, Enemy{});
  std::vector<Entity> in_order;
  std::vector<Entity> by_index;
  sim.add_system("list", [&](Query<Entity, Without<Enemy>, const Health> all) {
    all.each([&](Entity entity, const Health&) { in_order.push_back(entity); });
    by_index.resize(all.size());
    all.parallel_enumerate([&](std::size_t index, Entity entity, const Health&) { by_index[index] = entity; });
  });
  sim.step();
  EXPECT_EQ(by_index.size(), 2540U);
  EXPECT_EQ(by_index, in_order);
}

TEST(Lookup, UpdatesAListAndPassesOverWhatItDoesNotFind) {
  Simulation sim(on_threads(3));
  const std::vector<Entity> entities = spawn_numbered(sim, 5000, Position{});
  std::vector<Entity> listed{Entity{}, sim.spawn(Position{}, Enemy{}), sim.spawn()};
  for (std::size_t i = 0; i < 2000; ++i) listed.push_back(entities[i * 1009 % entities.size()]);
  sim.add_system("raise", [&listed](Lookup<Position, Without<Enemy>> positions) {
    positions.parallel_each(listed, [](Entity, Position& position) { ++position.y; });
  });
  const SnapshotRef before = sim.publish();
  sim.step();
  float total = 0;
  sim.each([&total](const Position& position) { total += position.y; });
  EXPECT_EQ(total, 2000);
  EXPECT_EQ(sim.get<Position>(listed.back()).y, 1);
  EXPECT_THAT(drawn_at(before, listed.back(), 1), is_near(0, 0, 0));
}

}  // namespace
}  // namespace tw::test
