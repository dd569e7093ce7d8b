#include <numeric>

#include "sim/fixtures.hpp"
#include "support/fakes.hpp"
#include "support/waiting.hpp"

namespace tw::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

TEST(Schedule, ConflictsRunInTheOrderOfRegistration) {
  Simulation sim(on_threads(4));
  const auto entities = spawn_numbered(sim, 5000, Armour{});
  sim.add_system("double", [](Health& health) { health.points *= 2; });
  sim.add_system("copy", [](const Health& health, Out<Armour> armour) { armour = {health.points}; }, {.serial = true});
  sim.add_system("add", [](Health& health) { health.points += 1; });
  sim.step(2);
  EXPECT_EQ(sim.get<Armour>(entities[4999]).points, 4999 * 4 + 2);
  EXPECT_EQ(sim.get<Health>(entities[4999]).points, 4999 * 4 + 3);
  EXPECT_THAT(sim.graph(), HasSubstr(R"(t0 -> t1 [label="tw::test::Health: written, then read"])"));
  EXPECT_THAT(sim.graph(), HasSubstr(R"(t1 -> t2 [label="tw::test::Health: read, then written"])"));
  EXPECT_THAT(sim.graph(), Not(HasSubstr("t0 -> t2")));
}

TEST(Schedule, WritersOfEntitiesThatFiltersKeepApartRunSideBySide) {
  Simulation sim(on_threads(2));
  sim.spawn(Health{});
  sim.spawn(Health{}, Enemy{});
  Meeting both(2);
  sim.add_system("friends", [&](Health&, Without<Enemy>) { both.attend(); });
  sim.add_system("enemies", [&](Health&, With<Enemy>) { both.attend(); });
  ASSERT_THAT(sim.graph(), Not(HasSubstr("->")));
  EXPECT_TRUE(both.happens_in([&] { sim.step(); }));
  EXPECT_EQ(sim.jobs().threads_used(), 2);
}

TEST(Schedule, EveryKindOfParameterEntersTheGraph) {
  const auto graph_of = [](auto first, auto second, const SystemOptions& options = {}) {
    Simulation sim;
    sim.add_resource(Armour{});
    sim.add_system("first", first);
    sim.add_system("second", second, options);
    return sim.graph();
  };
  const auto writer = [](Position&) {};
  EXPECT_THAT(graph_of([](Res<Armour>) {}, [](Res<const Armour>) {}), HasSubstr("Armour: written, then read"));
  EXPECT_THAT(graph_of([](Res<const Armour>) {}, [](Res<const Armour>) {}), Not(HasSubstr("->")));
  EXPECT_THAT(graph_of([](Send<Health>) {}, [](Events<Health>) {}), HasSubstr("Health: sent, then read"));
  EXPECT_THAT(graph_of(writer, [](Lookup<const Position>) {}), HasSubstr("Position: written, then read"));
  EXPECT_THAT(graph_of(writer, [](Query<Position>) {}), HasSubstr("Position: written, then written"));
  EXPECT_THAT(graph_of(writer, [](Poses) {}), HasSubstr("Position: written, then read"));
  EXPECT_THAT(graph_of(writer, [](World&) {}), HasSubstr("the world to itself"));
  EXPECT_THAT(graph_of([](Res<Armour>) {}, [] {}, {.when = [](Res<const Armour>) { return true; }}),
              HasSubstr("Armour"));
  EXPECT_THAT(graph_of([n = 0]() mutable { n = n + 1; }, [] {}, {.serial = true}), HasSubstr("both are serial"));
}

TEST(Schedule, StartUpEveryWhenBeforeAndAfter) {
  Simulation sim(on_threads(3));
  std::string log;
  const auto say = [&log](char letter) { return [&log, letter] { log += letter; }; };
  sim.add_system("a", say('a'), {.after = {"c"}, .serial = true});
  sim.add_system("b", say('b'), {.every = 2, .serial = true});
  sim.add_system("c", say('c'), {.serial = true});
  sim.add_system("d", say('d'),
                 {.when = [](const Tick& tick) { return tick.number == 3; }, .before = {"c"}, .serial = true});
  sim.add_startup_system("start", say('S'));
  sim.step(4);
  EXPECT_EQ(log,
            "Sca"
            "cab"
            "dca"
            "cab");
}

TEST(Schedule, StartUpCommandsTakeEffectInTheFirstTick) {
  Simulation sim;
  sim.add_system(
      "heal", [](const Tick& tick, Health& health) { health.points += static_cast<int>(std::lround(tick.dt * 60)); });
  sim.add_system(
      "slow", [](const Tick& tick, Health& health) { health.points += static_cast<int>(std::lround(tick.dt * 6000)); },
      {.every = 3});
  sim.add_startup_system("make", [](Commands commands) { commands.spawn(Health{}); });
  sim.step(6);
  std::vector<int> points;
  sim.each([&](const Health& health) { points.push_back(health.points); });
  EXPECT_THAT(points, ElementsAre(606));
}

TEST(Schedule, SerialSystemsSeeEntitiesInOrder) {
  Simulation sim(on_threads(8));
  spawn_numbered(sim, 5000, Armour{});
  auto& seen = sim.add_resource(std::vector<int>());
  sim.add_system("number", [next = 0](Armour& armour) mutable { armour.points = next++; });
  sim.add_system("collect", [](const Armour& armour, Res<std::vector<int>> list) { list->push_back(armour.points); });
  sim.step();
  std::vector<int> expected(5000);
  std::iota(expected.begin(), expected.end(), 0);
  EXPECT_EQ(seen, expected);
}

TEST(Schedule, WholeWorldSystemsUseQueriesLookupsAndJobs) {
  Simulation sim(on_threads(4));
  const auto entities = spawn_numbered(sim, 3000, Position{});
  sim.spawn(Health{1'000'000}, Enemy{});
  const Entity boss = sim.spawn(Armour{});
  sim.add_system("sum", [boss](Query<Health, Without<Enemy>> friends, Lookup<Armour> armour, Jobs& jobs) {
    friends.parallel_each([](Health& health) { ++health.points; });
    armour[boss].points =
        friends.reduce(0, [](const Health& health) { return health.points; }, std::plus{}) + jobs.threads();
  });
  sim.add_system("read", [boss](Position& position, Entity self, Lookup<const Armour> armour) {
    position.x = armour.find(self) ? -1 : static_cast<float>(armour[boss].points);
  });
  sim.step();
  EXPECT_EQ(sim.get<Position>(entities[2999]).x, 3000 * 3001 / 2 + 4);
}

TEST(Schedule, RefusesWhatCannotBeScheduled) {
  Simulation sim;
  EXPECT_THAT([&] { sim.add_system("chase", [](Position&, Lookup<const Position>) {}); },
              fails_with("'chase'", "writes tw::Position while it reads other"));
  EXPECT_THAT([&] { sim.add_system("twice", [](Position&, const Position&) {}); },
              fails_with("'twice'", "Position twice"));
  EXPECT_THAT([&] { sim.add_system("mixed", [](World&, Query<Health>) {}); }, fails_with("'mixed'", "World&"));
  EXPECT_THAT([&] { sim.add_system("never", [] {}, {.every = 0}); }, fails_with("'never'", "every 0"));
  sim.add_system("home", [](Position&, With<Enemy>, Lookup<const Position, Without<Enemy>>) {}, {.after = {"aim"}});
  EXPECT_THAT([&] { sim.add_system("home", [] {}); }, fails_with("already a system 'home'"));
  EXPECT_THAT([&] { sim.step(); }, fails_with("'home'", "'aim'", "no system has that name"));
  sim.add_system("aim", [](Res<Armour>) {}, {.after = {"home"}});
  EXPECT_THAT([&] { sim.step(); }, fails_with("'aim'", "tw::test::Armour", "add_resource"));
  sim.add_resource(Armour{});
  EXPECT_THAT([&] { sim.step(); }, fails_with("'aim' -> 'home' -> 'aim'", "cycle"));
  EXPECT_THAT([] { Simulation({.tick_rate = 0}); }, fails_with("0 Hz"));
}

TEST(Schedule, RefusesAResourceThatIsTakenAsAComponent) {
  Simulation sim;
  sim.add_resource(Armour{});
  sim.add_system("mend", [](Armour&) {});
  EXPECT_THAT([&] { sim.step(); }, fails_with("'mend'", "take tw::Res<tw::test::Armour>"));
}

TEST(Schedule, TheDisplayMayPostToItsSimulationAndDoNothingElse) {
  Simulation sim;
  Simulation other;
  FakePresenter presenter;
  presenter.on_draw = [&](const Frame&) {
    EXPECT_TRUE(sim.post(Enemy{}));
    EXPECT_TRUE(other.spawn());
    EXPECT_THAT([&] { sim.spawn(); }, fails_with("while its frame is drawn", "Stage::post"));
    EXPECT_THAT([&] { sim.state_hash(); }, fails_with("while its frame is drawn"));
  };
  run(sim, presenter, {.unpaced = true, .ticks = 1});
  EXPECT_TRUE(sim.spawn());
}

TEST(Schedule, ASystemThatThrowsIsNamedAndTheTickBeforeStaysShown) {
  Simulation sim(on_threads(4));
  const auto entities = spawn_numbered(sim, 5000, Position{});
  sim.add_system("move", [](Position& position) { position.x += 1; });
  sim.add_system("fragile", [](const Tick& tick, const Health& health, const Position&) {
    if (tick.number == 100 && health.points == 4000) throw std::out_of_range("too far");
  });
  FakePresenter presenter;
  EXPECT_THAT([&] { run(sim, presenter, {.unpaced = true}); },
              fails_with("system 'fragile' failed at tick 100: too far"));
  EXPECT_EQ(presenter.last_drawn->tick(), 99);
  EXPECT_THAT(drawn_at(presenter.last_drawn, entities[0], 1), is_near(99, 0, 0));
  EXPECT_THAT([&] { sim.publish(); }, fails_with("tick 100 failed"));
}

TEST(Schedule, ASystemCanEndTheRun) {
  Simulation sim;
  sim.add_system("limit", [](const Tick& tick, Commands commands) {
    if (tick.number % 10 == 0) commands.stop();
  });
  sim.step(1000);
  EXPECT_EQ(sim.moment().tick, 10);
  EXPECT_EQ(run(sim, {.unpaced = true}).ticks, 10);
}

TEST(Schedule, RandomNumbersAreKeyedBySeedTickSystemAndEntity) {
  const auto draws = [](std::uint64_t seed, int threads) {
    Simulation sim({.seed = seed, .threads = threads, .inline_below = {}});
    spawn_numbered(sim, 2000, Armour{});
    sim.add_system("a", [](const Tick& tick, Entity id, Health& health) {
      health.points = static_cast<int>(tick.random(id).bits());
    });
    sim.add_system("b", [](const Tick& tick, Entity id, Armour& armour) {
      armour.points = static_cast<int>(tick.random(id).bits());
    });
    std::vector<int> all;
    for (int tick = 0; tick < 2; ++tick) {
      sim.step();
      sim.each(
          [&](const Health& health, const Armour& armour) { all.insert(all.end(), {health.points, armour.points}); });
    }
    return all;
  };
  std::vector<int> both = draws(1, 1);
  EXPECT_EQ(draws(1, 8), both);
  std::ranges::copy(draws(2, 1), std::back_inserter(both));
  std::ranges::sort(both);
  EXPECT_EQ(std::ranges::adjacent_find(both), both.end());
}

}  // namespace
}  // namespace tw::test
