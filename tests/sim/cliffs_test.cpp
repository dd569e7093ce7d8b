// Shapes of world whose cost must follow what lives in them. These count bytes and rows; `tickwork-bench cliffs` times
// them.

#include "sim/fixtures.hpp"
#include "world/free_id_hasher.hpp"
#include "world/store.hpp"

namespace tw::test {
namespace {

/// Enough ticks for idle memory to be released.
constexpr int ticks_to_trim = 4 * 64;

detail::Store& store_of(World& world) {
  struct Opened : World {
    using World::store;
  };
  return (world.*&Opened::store)();
}

template <std::uint32_t>
struct Trait {};

/// Gives an entity the archetype that the low 12 bits of `traits` stand for.
void add_traits(World& world, Entity entity, std::uint32_t traits) {
  [&]<std::uint32_t... Bit>(std::integer_sequence<std::uint32_t, Bit...>) {
    (((traits >> Bit & 1) != 0 ? world.add(entity, Trait<Bit>{}) : void()), ...);
  }(std::make_integer_sequence<std::uint32_t, 12>{});
}

std::vector<Entity> spawn_crowd(World& world, std::size_t count) {
  std::vector<Entity> entities(count);
  world.spawn_many(entities, [](std::size_t i) { return std::tuple(Position{}, Health{static_cast<int>(i)}); });
  return entities;
}

void show(Simulation& sim, int ticks) {
  for (int tick = 0; tick < ticks; ++tick) {
    sim.step();
    sim.publish();
  }
}

TEST(Cliffs, SmallTablesTakeSmallBlocksAndEmptyOnesAreDropped) {
  Simulation sim({.threads = 1});
  sim.add_system("drift", [](Position& position) { ++position.x; });
  const std::vector<Entity> entities = spawn_crowd(sim, 4096);
  for (const Entity entity : entities) add_traits(sim, entity, entity.index);
  show(sim, 3);
  EXPECT_LT(store_of(sim).pool->resident_bytes(), entities.size() * 1024);
  EXPECT_EQ(sim.publish()->size(), entities.size());

  for (const Entity entity : std::span(entities).first(4095)) sim.despawn(entity);
  show(sim, ticks_to_trim);
  detail::Archetypes& tables = store_of(sim).entities.tables();
  int kept = 0;
  for (std::uint32_t index = 0; index < tables.index_limit(); ++index) kept += tables.at(index) ? 1 : 0;
  EXPECT_EQ(kept, 1);
  EXPECT_EQ(sim.publish()->batches().size(), 1U);
  EXPECT_THAT(drawn_at(sim.publish(), entities.back(), 1), is_near(3 + ticks_to_trim, 0, 0));
}

TEST(Cliffs, HistoryBringsBackTablesThatWereDropped) {
  Simulation sim({.threads = 1, .history = true});
  for (const Entity entity : spawn_crowd(sim, 300)) add_traits(sim, entity, entity.index);
  sim.add_system("cull", [](const Tick& tick, Entity entity, Position& position, Commands commands) {
    ++position.x;
    if (tick.number == 30 && entity.index != 7) commands.despawn(entity);
  });
  show(sim, 25);
  const std::uint64_t crowded = sim.state_hash();
  show(sim, 100);
  const std::uint64_t deserted = sim.state_hash();
  sim.seek(25);
  EXPECT_EQ(sim.state_hash(), crowded);
  EXPECT_THAT(drawn_at(sim.publish(), {299, 1}, 1), is_near(25, 0, 0));
  sim.seek(125);
  EXPECT_EQ(sim.state_hash(), deserted);
  EXPECT_EQ(sim.publish()->size(), 1U);
}

TEST(Cliffs, AFewLargeComponentsHaveTheirWholeHistory) {
  struct Large {
    std::array<std::uint32_t, 4096> words;
  };
  Simulation sim({.threads = 1, .history = true});
  for (std::uint32_t i = 0; i < 16; ++i) add_traits(sim, sim.spawn(Large{}), i);
  sim.add_system("count", [](Large& large) { ++large.words[9]; });
  sim.step(600);
  EXPECT_EQ(sim.reach().oldest, 0);
  constexpr std::size_t keyframes = 31;
  EXPECT_LT(sim.history_bytes(), 2 * keyframes * 16 * sizeof(Large));
}

TEST(Cliffs, MemoryGoesBackAfterAMassDespawn) {
  Simulation sim({.threads = 1});
  sim.add_system("drift", [](Position& position) { ++position.x; });
  const std::vector<Entity> entities = spawn_crowd(sim, 100'000);
  std::vector<SnapshotRef> in_flight;
  for (int tick = 0; tick < 3; ++tick) sim.step(), in_flight.push_back(sim.publish());
  in_flight.clear();
  ASSERT_GT(store_of(sim).pool->resident_bytes(), 4'000'000U);

  for (const Entity entity : std::span(entities).first(99'990)) sim.despawn(entity);
  show(sim, ticks_to_trim);
  EXPECT_LT(store_of(sim).pool->resident_bytes(), 20'000U);
  EXPECT_EQ(sim.get<Health>(entities.back()).points, 99'999);
  EXPECT_FALSE(sim.alive(entities[50'000]));
  EXPECT_EQ(sim.get<Health>(spawn_crowd(sim, 100'000)[70'000]).points, 70'000);
}

TEST(Cliffs, KeyframesShareTheIdsThatAMassDespawnLeaves) {
  Simulation sim({.threads = 1, .history = true});
  for (const Entity entity : spawn_crowd(sim, 100'000)) sim.despawn(entity);
  sim.add_system("flicker", [](Commands commands) { commands.despawn(commands.spawn()); });
  sim.step();
  const std::size_t with_one_keyframe = sim.history_bytes();
  sim.step(400);
  EXPECT_LT(sim.history_bytes(), with_one_keyframe * 3 / 2);
}

TEST(Cliffs, AHashReadsOnlyTheFreeIdsThatChanged) {
  detail::FreeIds ids;
  detail::FreeIdHasher hasher;
  std::vector<Entity> plain;
  Random random(1);
  for (std::uint32_t round = 0; round < 40; ++round) {
    const std::size_t changes = round == 0 ? 100'000 : random.below(3000);
    for (std::size_t i = 0; i < changes; ++i) {
      if (round % 2 == 0) ids.push(plain.emplace_back(Entity{random.below(1000), round}));
      if (round % 2 == 1 && ids.pop() == plain.back()) plain.pop_back();
    }
    ids.seal();
    const std::size_t read_before = hasher.ids_read();
    ASSERT_EQ(hasher.hash(ids, 5), XXH3_64bits_withSeed(plain.data(), plain.size() * sizeof(Entity), 5));
    EXPECT_LE(hasher.ids_read() - read_before, changes + 2 * detail::FreeIds::Page::size);
  }
}

TEST(Cliffs, LifetimesAreReadOnlyWhereOneEndsOrHasChanged) {
  Simulation sim({.threads = 1});
  std::vector<Entity> entities(10 * Batch::rows_per_chunk);
  sim.spawn_many(entities, [](std::size_t) { return std::tuple(Lifetime::until(std::chrono::hours(1))); });
  sim.step(10);
  EXPECT_EQ(store_of(sim).lifetimes.chunks_read(), 10U);
  sim.edit<Lifetime>(entities[5000]) = Lifetime::until(sim.moment().time + 3 * tick_length(60));
  sim.step(2);
  EXPECT_TRUE(sim.alive(entities[5000]));
  sim.step(10);
  EXPECT_FALSE(sim.alive(entities[5000]));
  EXPECT_LE(store_of(sim).lifetimes.chunks_read(), 14U);
}

}  // namespace
}  // namespace tw::test
