#include <latch>
#include <thread>

#include "sim/fixtures.hpp"
#include "support/waiting.hpp"

namespace tw::test {
namespace {

TEST(Commands, TakeEffectAtTheEndOfTheTickOrBeforeAWorldSystem) {
  Simulation sim;
  std::vector<std::size_t> sizes;
  sim.add_system("spawn", [](Commands commands) { commands.spawn(Health{}); });
  sim.add_system("peek", [&](Query<const Health> all) { sizes.push_back(all.size()); }, {.after = {"spawn"}});
  sim.add_system("sync", [&](World& world) { sizes.push_back(world.size()); });
  sim.add_system("spawn more", [](Commands commands) { commands.spawn(Health{}); });
  sim.step();
  EXPECT_THAT(sizes, testing::ElementsAre(0, 1));
  EXPECT_EQ(sim.size(), 2);
}

TEST(Commands, TwoSystemsThatDespawnAndChangeOneEntityAgreeOnAnyThreadCount) {
  const auto outcome = [](int threads) {
    Simulation sim(on_threads(threads));
    spawn_numbered(sim, 6000);
    sim.add_system("kill", [](const Tick& tick, Entity self, const Health& health, Commands commands) {
      if (!tick.random(self).chance(0.2F)) return;
      commands.despawn(self);
      commands.spawn(Health{health.points + 1});
    });
    sim.add_system("arm", [](const Tick& tick, Entity self, const Armour* armour, Commands commands) {
      if (!tick.random(self).chance(0.3F)) return;
      if (armour) {
        commands.remove<Armour>(self);
      } else {
        commands.add(self, Armour{static_cast<int>(self.index)});
      }
    });
    sim.step(5);
    EXPECT_EQ(sim.size(), 6000);
    int armoured = 0;
    sim.each(
        [&](Entity self, const Armour& armour) { armoured += std::cmp_equal(armour.points, self.index) ? 1 : -6000; });
    EXPECT_GT(armoured, 1000);
    return sim.state_hash();
  };
  for (const int threads : {2, 8}) EXPECT_EQ(outcome(threads), outcome(1));
}

TEST(Commands, ASpawnThatIsThenMovedLeavesNoStreak) {
  Simulation sim;
  const Entity old = sim.spawn(Position(-100, 0, 0));
  sim.spawn(Position(-200, 0, 0));
  sim.add_system("drift", [](Position& position) { position.y += 1; });
  sim.add_system("replace", [old](Commands commands) {
    commands.despawn(old);
    commands.add(commands.spawn(Position{}), Position(5, 0, 0));
  });
  sim.step();
  const Entity reused{old.index, old.generation + 1};
  for (const float alpha : {0.0F, 0.5F, 1.0F}) EXPECT_THAT(drawn_at(sim.publish(), reused, alpha), is_near(5, 0, 0));
}

TEST(Commands, AreRefusedInANestedParallelLoopOfAnySize) {
  const auto expect_refusal = [](int threads, int size, const auto& make_system) {
    Simulation sim({.threads = threads});
    spawn_numbered(sim, size);
    sim.add_system("nested", make_system(sim));
    EXPECT_THAT([&] { sim.step(); }, fails_with("'nested'", "nested parallel loop")) << threads << " " << size;
  };
  for (const int threads : {1, 4}) {
    for (const int size : {1, 8, 5000}) {
      expect_refusal(threads, size, [size](Simulation&) {
        return
            [size](Jobs& jobs, Commands commands) { jobs.parallel_for(size, [&](std::size_t) { commands.spawn(); }); };
      });
      expect_refusal(threads, size, [size](Simulation& sim) {
        return [size, &sim](Send<Enemy> out) { sim.jobs().parallel_for(size, [&](std::size_t) { out.send({}); }); };
      });
      expect_refusal(threads, size, [](Simulation&) {
        return [](Entity, Query<Entity> all, Commands commands) {
          all.parallel_each([&](Entity) { commands.start([] { return Enemy{}; }); });
        };
      });
    }
  }
}

TEST(Commands, MayBeUsedBeforeAndAfterANestedLoop) {
  Simulation sim(on_threads(4));
  spawn_numbered(sim, 3000);
  sim.add_system("around", [](const Health& health, Query<const Health> all, Commands commands) {
    if (health.points % 1000 != 0) return;
    const auto spawned = commands.spawn();
    commands.add(spawned, Armour{all.reduce(0, [](const Health&) { return 1; }, std::plus{})});
  });
  sim.step();
  int sum = 0;
  sim.each([&](const Armour& armour) { sum += armour.points; });
  EXPECT_EQ(sum, 9000);
}

TEST(Commands, NoticesOfAFailedTickAreNeverSent) {
  Simulation sim;
  sim.add_system("sound",
                 [](const Tick& tick, Commands commands) { commands.notify(Health{static_cast<int>(tick.number)}); });
  sim.add_system("fail", [](const Tick& tick, World&) {
    if (tick.number == 3) throw Error("now");
  });
  EXPECT_THAT([&] { sim.step(3); }, fails_with("now"));
  std::vector<int> heard;
  sim.notices().drain(100, [&](Message notice) { heard.push_back(notice.as<Health>().value_or(Health{}).points); });
  EXPECT_THAT(heard, testing::ElementsAre(1, 2));
}

TEST(BackgroundJobs, SpanTicksAndComeBackAsOneEvent) {
  std::latch may_finish(1);
  Simulation sim;
  std::vector<int> results;
  sim.add_startup_system("ask", [&](Commands commands) {
    commands.start([&] {
      may_finish.wait();
      return Health{42};
    });
  });
  sim.add_system("answer", [&](Events<Health> answers) {
    for (const Health& answer : answers) results.push_back(answer.points);
  });
  sim.step(50);
  EXPECT_TRUE(results.empty());
  may_finish.count_down();
  ASSERT_TRUE(eventually([&] {
    sim.step();
    return !results.empty();
  }));
  sim.step(5);
  EXPECT_THAT(results, testing::ElementsAre(42));
}

TEST(BackgroundJobs, AreToldToStopAndTheirFailuresAreReported) {
  std::latch running(1);
  bool stopped = false;
  {
    Simulation sim;
    sim.add_startup_system("load", [&](Commands commands) {
      commands.start([&](const std::stop_token& stop) {
        running.count_down();
        while (!stop.stop_requested()) std::this_thread::yield();
        return stopped = true;
      });
      commands.start([]() -> Health { throw Error("no such level"); });
    });
    EXPECT_THAT([&] { sim.step(INT64_MAX); }, fails_with("background job of system 'load'", "no such level"));
    running.wait();
  }
  EXPECT_TRUE(stopped);
}

}  // namespace
}  // namespace tw::test
