// Systems that share a task, and chunks that several threads share.

#include <tickwork/runtime/detail/zone.hpp>

#include "schedule/chunk_costs.hpp"
#include "sim/fixtures.hpp"
#include "support/waiting.hpp"

namespace tw::test {
namespace {

using testing::ContainsRegex;
using testing::HasSubstr;
using testing::Not;

struct Ping {
  int value;
};

void triple(Health& health) { health.points = health.points * 3 % 10'007; }
void mirror(const Health& health, Armour& armour) { armour.points += health.points; }
void place(const Armour& armour, Out<Position> position) { position = {static_cast<float>(armour.points), 0}; }
void nudge(Position& position) { position.y += position.x; }

/// A `serial` system is never fused.
void add_chain(Simulation& sim, bool serial) {
  spawn_numbered(sim, 2500, Armour{}, Position{});
  spawn_numbered(sim, 30, Enemy{});
  for (int i = 0; i < 30; ++i) sim.spawn(Position(1, 2));
  sim.add_system<triple>("triple", {.serial = serial});
  sim.add_system<mirror>("mirror", {.every = 2, .serial = serial});
  sim.add_system<place>("place", {.when = [](const Tick& tick) { return tick.number % 3 != 0; }, .serial = serial});
  sim.add_system<nudge>("nudge", {.serial = serial});
}

TEST(Fusion, GivesTheBitsOfOnePassAfterAnother) {
  Simulation fused(on_threads(3));
  Simulation apart(on_threads(1));
  add_chain(fused, false);
  add_chain(apart, true);
  EXPECT_THAT(fused.graph(), HasSubstr("triple + mirror + place + nudge"));
  EXPECT_THAT(apart.graph(), Not(HasSubstr(" + ")));
  for (int tick = 0; tick < 7; ++tick) {
    fused.step();
    apart.step();
    const SnapshotRef shown = fused.publish();
    ASSERT_EQ(fused.state_hash(), apart.state_hash());
    EXPECT_EQ(drawn_at(shown, {2000, 1}, 0.5F), drawn_at(apart.publish(), {2000, 1}, 0.5F));
  }
}

TEST(Fusion, TakesTurnsChunkByChunk) {
  Simulation sim({.threads = 1});
  spawn_numbered(sim, 3000);
  std::string turns;
  const auto noting = [&turns](char letter) {
    return [&turns, letter](Health&) {
      if (!turns.ends_with(letter)) turns += letter;
    };
  };
  sim.add_system("a", noting('a'));
  sim.add_system("b", noting('b'));
  sim.step();
  EXPECT_EQ(turns, "ababab");
}

TEST(Fusion, StopsWhereOneEntityMaySeeAnother) {
  const auto fuses = [](auto second, const SystemOptions& options = {}) {
    Simulation sim;
    sim.add_resource(Ping{});
    sim.add_system("first", [](Health&, const Armour&, Send<Ping>) {});
    sim.add_system("second", second, options);
    return sim.graph().find("first + second") != std::string::npos;
  };
  EXPECT_TRUE(fuses([](const Health&) {}));
  EXPECT_TRUE(fuses([](const Armour&, Send<Ping>, Commands, Res<const Ping>) {}));
  EXPECT_TRUE(fuses([](Health&) {}, {.after = {"first"}}));
  EXPECT_FALSE(fuses([](const Armour&, Lookup<const Health>) {}));
  EXPECT_FALSE(fuses([](const Armour&, Query<const Health>) {}));
  EXPECT_FALSE(fuses([](const Armour&, Events<Ping>) {}));
  EXPECT_FALSE(fuses([](const Armour&, Res<Ping>) {}));
  EXPECT_FALSE(fuses([](const Armour&) {}, {.when = [](Query<const Health> all) { return all.size() > 0; }}));
  EXPECT_FALSE(fuses([](const Armour&) {}, {.after = {"first"}}));
  EXPECT_FALSE(fuses([](Position&) {}));
}

TEST(Fusion, DoesNotReachPastASystemThatMustComeBetween) {
  Simulation sim(on_threads(2));
  const auto entities = spawn_numbered(sim, 3000);
  sim.add_resource(Ping{});
  sim.add_system("raise", [](Health& health) { ++health.points; });
  sim.add_system("sum", [](Query<const Health> all, Res<Ping> sum) {
    sum->value = all.reduce(0, [](const Health& health) { return health.points; }, std::plus{});
  });
  sim.add_system("share", [](Health& health, Res<const Ping> sum) { health.points = sum->value; });
  sim.step();
  EXPECT_EQ(sim.get<Health>(entities[0]).points, 3000 * 3001 / 2);
}

TEST(Fusion, AnErrorNamesTheSystemAndNotItsTask) {
  Simulation sim(on_threads(2));
  spawn_numbered(sim, 3000);
  sim.add_system<triple>("triple");
  sim.add_system("fragile", [](const Health&) { throw Error("broken"); });
  EXPECT_THAT([&] { sim.step(); }, fails_with("system 'fragile' failed at tick 1: broken"));
}

TEST(Fusion, TheProfilerTellsTheSystemsApartAndHintsAtWhatIsSlow) {
  if (!detail::has_profiler) GTEST_SKIP();
  Simulation sim(on_threads(2));
  spawn_numbered(sim, 5000, Armour{}, Position(1e-30F, 0));
  sim.add_system<triple>("triple");
  sim.add_system("mirror", mirror);
  sim.add_system("damp", [](const Health&, Position& position) { position.x *= 1e-3F; });
  Profiler profiler;
  sim.step(2);
  EXPECT_THAT(profiler.table(), Not(HasSubstr("subnormal")));
  sim.step(2);
  const std::string table = profiler.table();
  for (const char* row : {"\ntriple +4 ", "\nmirror +4 ", "\ndamp +4 ", "\ntriple . mirror . damp +4 "})
    EXPECT_THAT(table, ContainsRegex(row));
  EXPECT_THAT(table, HasSubstr("In 4 runs, system 'mirror' is called through a pointer"));
  EXPECT_THAT(table, HasSubstr("In 2 runs, system 'damp' gave subnormal numbers"));
  EXPECT_THAT(table, Not(HasSubstr("system 'triple'")));
}

TEST(Profiler, CountsOnlyTheRunsThatHappenWithTheirEntitiesAndTheTicksOfAStep) {
  if (!detail::has_profiler) GTEST_SKIP();
  Simulation sim(on_threads(2));
  spawn_numbered(sim, 5000);
  const SystemOptions never{.when = [] { return false; }};
  sim.add_system<triple>("triple");
  sim.add_system<triple>("fused, never", never);
  sim.add_system("alone, never", [](World&) {}, never);
  sim.add_system("seldom", [](Query<const Health>) {}, {.every = 10});
  sim.add_system("idle", [](Armour&) {});
  Profiler profiler;
  sim.step(100);
  run(sim, {.unpaced = true, .ticks = 10});
  const std::string table = profiler.table();
  const auto row_of = [&](const std::string& zone) {
    const std::size_t start = table.find('\n' + zone) + 1;
    return table.substr(start, table.find('\n', start) - start);
  };
  EXPECT_THAT(row_of("triple "), testing::MatchesRegex("triple +110 .* 5000"));
  EXPECT_THAT(row_of("seldom "), testing::MatchesRegex("seldom +11 .* 5000"));
  EXPECT_THAT(row_of("idle "), testing::MatchesRegex("idle +110 .* 0"));
  for (const char* row : {"\nfused, never +0 ", "\nalone, never +0 ", ": 110 ticks of", "Critical path"})
    EXPECT_THAT(table, ContainsRegex(row));
  EXPECT_THAT(table.substr(table.find("Critical path")), Not(HasSubstr("never")));
}

TEST(CostlyEntities, OfOneChunkReachEveryThread) {
  Simulation sim(on_threads(8));
  spawn_numbered(sim, 1000);
  Meeting all(8);
  sim.add_system("think", [&all](const Health& health) {
    if (health.points % 64 == 0) all.attend();
  });
  EXPECT_TRUE(all.happens_in([&] { sim.step(); }));
}

TEST(CostlyEntities, OfOneChunkReachEveryThreadInAQuery) {
  Simulation sim(on_threads(4));
  spawn_numbered(sim, 8);
  Meeting all(4);
  sim.add_system("think", [&all](Query<Health> few) { few.parallel_each([&all](Health&) { all.attend(); }); });
  EXPECT_TRUE(all.happens_in([&] { sim.step(); }));
}

/// A chunk whose cost is not yet known is cut if it is the only one.
TEST(CostlyEntities, KeepTheOrderOfTheirCommandsAndEvents) {
  const auto hash_on = [](int threads) {
    Simulation sim(on_threads(threads));
    spawn_numbered(sim, 700, Position{});
    sim.add_resource(Ping{});
    sim.add_system("split", [](const Health& health, Position& position, const Armour* armour, Commands commands,
                               Send<Ping> pings) {
      position.x += static_cast<float>(armour ? 0 : health.points);
      commands.add(commands.spawn(Armour{health.points}), Enemy{});
      pings.send({health.points});
    });
    sim.add_system("listen", [](Events<Ping> pings, Res<Ping> digest) {
      for (const Ping& ping : pings) digest->value = (digest->value * 7 + ping.value) % 10'007;
    });
    sim.step(2);
    return sim.state_hash();
  };
  EXPECT_EQ(hash_on(5), hash_on(1));
}

TEST(ChunkCosts, CutOnlyWhatWouldKeepThreadsWaiting) {
  using namespace std::chrono_literals;
  detail::ChunkCosts costs;
  const auto run = [&costs](std::chrono::microseconds last, std::chrono::microseconds rest) {
    costs.begin_run(100, 4);
    for (std::size_t chunk = 0; chunk < 100; ++chunk) {
      if (costs.wants_timing(chunk)) costs.note(chunk, chunk == 99 ? last : rest);
    }
  };
  run(2us, 2us);
  run(2us, 2us);
  EXPECT_FALSE(costs.cuts_any());
  EXPECT_FALSE(costs.wants_timing(0));

  for (int i = 0; i < 14; ++i) run(5000us, 2us);
  EXPECT_GE(costs.slices(99), 16U);
  EXPECT_EQ(costs.slices(0), 1U);

  for (int i = 0; i < 14; ++i) run(5000us, 5000us);
  EXPECT_FALSE(costs.cuts_any());
}

}  // namespace
}  // namespace tw::test
