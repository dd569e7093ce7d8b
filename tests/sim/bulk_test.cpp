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
  Simulation sim;
  const auto make = [](std::size_t i) { return i < 1500 ? soldier(i) : throw Error("no more"); };
  EXPECT_THAT([&] { sim.spawn_many(2000, make); }, fails_with("no more"));
  EXPECT_EQ(sim.size(), 1500U);
  EXPECT_EQ(sim.get<Health>({1499, 1}).points, 1499);
  EXPECT_EQ(sim.spawn(), (Entity{1500, 1}));
}

TEST(SpawnMany, MayReadTheWorldButNotChangeIt) {
  Simulation sim;
  const Entity model = sim.spawn(Health{7});
  sim.spawn_many(3000, [&](std::size_t) { return sim.get<Health>(model); });
  EXPECT_EQ(sim.get<Health>({3000, 1}).points, 7);
  EXPECT_THAT([&] { sim.spawn_many(1, [&](std::size_t) { return std::tuple(Health{sim.despawn(model) ? 1 : 0}); }); },
              fails_with("inside `each` or `spawn_many`"));
  EXPECT_THAT([&] { sim.spawn_many(SIZE_MAX, soldier); }, fails_with("at most 1000000000 entities"));
  EXPECT_EQ(sim.size(), 3001U);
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
