// A simulation inside a host that has its own floating-point mode, its own ticker and its own use for the workers.

#include <sys/resource.h>
#include <unistd.h>
#include <cfenv>

#ifdef __x86_64__
#include <xmmintrin.h>
#endif

#include "sim/fixtures.hpp"
#include "support/fakes.hpp"
#include "support/waiting.hpp"

namespace tw::test {
namespace {

/// Rounds upwards and, where it can, flushes subnormal numbers to zero.
class OddFloatMode {
 public:
  OddFloatMode() {
    std::fesetround(FE_UPWARD);
#ifdef __x86_64__
    _MM_SET_FLUSH_ZERO_MODE(_MM_FLUSH_ZERO_ON);
#endif
  }
  OddFloatMode(const OddFloatMode&) = delete;
  OddFloatMode& operator=(const OddFloatMode&) = delete;
  ~OddFloatMode() { std::fesetenv(FE_DFL_ENV); }
};

TEST(Host, ItsFloatingPointModeReachesNoTickAndIsLeftAsItWas) {
  const auto hash_on = [](int threads) {
    Simulation sim({.tick_rate = 7, .threads = threads, .inline_below = {}});
    spawn_numbered(sim, 5000, Position(1e-30F, 1));
    sim.add_system("shrink", [](const Tick& tick, Position& position) { position *= 1e-10F * tick.dt; });
    sim.add_system("ask", [](Commands commands, Events<Sphere> answers) {
      commands.start([one = 1e-30F] { return Sphere{one * 1e-10F}; });
      if (!answers.empty()) commands.stop();
      for (const Sphere& answer : answers) EXPECT_GT(std::bit_cast<int>(answer.radius), 0);
    });
    sim.step();
    const std::uint64_t hash = sim.state_hash();
    sim.step(INT64_MAX);
    return hash;
  };
  const std::uint64_t expected = hash_on(1);
  const OddFloatMode odd;
  EXPECT_EQ(hash_on(1), expected);
  EXPECT_EQ(hash_on(4), expected);
  EXPECT_EQ(std::fegetround(), FE_UPWARD);
}

class Wrapper final : public Ticker {
 public:
  explicit Wrapper(bool shares_queues) {
    if (shares_queues) share_queues_with(sim);
    sim.add_system("echo", [](const Tick& tick, Events<Health> posted, Commands commands) {
      commands.notify(Health{static_cast<int>(tick.number)});
      for (const Health& health : posted) commands.notify(health);
    });
  }

  Moment moment() const override { return sim.moment(); }
  double tick_rate() const override { return sim.tick_rate(); }
  void tick(const MessageList& input) override { sim.tick(input); }
  SnapshotRef publish() override { return sim.publish(); }

  std::vector<int> notices_of_three_ticks() {
    std::vector<int> heard;
    FakePresenter presenter;
    presenter.on_notice = [&](Message notice) { heard.push_back(notice.as<Health>().value_or(Health{}).points); };
    run(*this, presenter, {.unpaced = true, .ticks = 3});
    return heard;
  }

  Simulation sim;
};

TEST(Host, TheNoticesOfAWrappedSimulationArrive) {
  Wrapper wrapper(false);
  wrapper.input().post(Health{50});
  EXPECT_THAT(wrapper.notices_of_three_ticks(), testing::ElementsAre(1, 50, 2, 3));
}

TEST(Host, AWrapperThatSharesTheQueuesGetsWhatIsPostedToTheSimulation) {
  Wrapper wrapper(true);
  wrapper.sim.post(Health{50});
  EXPECT_THAT(wrapper.notices_of_three_ticks(), testing::ElementsAre(1, 50, 2, 3));
}

/// How many nice levels below the process the lowest thread of the team is. The caller may itself be a worker.
int worker_niceness(Jobs& jobs) {
  std::atomic<int> levels = 0;
  const auto look = [&] {
    const int own = getpriority(PRIO_PROCESS, gettid()) - getpriority(PRIO_PROCESS, getpid());
    if (own != 0) levels = own;
  };
  EXPECT_TRUE(on_every_thread(jobs, look));
  return levels;
}

bool workers_are_lowered_only_for_a_display() {
  Simulation sim(on_threads(2));
  int levels = -1;
  sim.add_system("look", [&](Jobs& jobs) { levels = worker_niceness(jobs); });
  FakePresenter presenter;
  run(sim, {.unpaced = true, .ticks = 1});
  const bool headless = levels == 0;
  run(sim, presenter, {.unpaced = true, .ticks = 1, .lower_worker_priority = false});
  const bool declined = levels == 0;
  run(sim, presenter, {.unpaced = true, .ticks = 1});
  const bool lowered = levels == std::min(10, 19 - getpriority(PRIO_PROCESS, getpid()));

  bool may_raise = false;
  std::jthread([&] {
    const int own = getpriority(PRIO_PROCESS, gettid());
    may_raise = setpriority(PRIO_PROCESS, gettid(), own + 1) == 0 && setpriority(PRIO_PROCESS, gettid(), own) == 0;
  }).join();
  return headless && declined && lowered && (!may_raise || worker_niceness(sim.jobs()) == 0);
}

// In a process of its own, as other tests may have lowered the workers for good.
TEST(HostDeathTest, WorkersAreLoweredOnlyWhileADisplayNeedsIt) {
  GTEST_FLAG_SET(death_test_style, "threadsafe");
  EXPECT_EXIT(std::_Exit(workers_are_lowered_only_for_a_display() ? 0 : 1), testing::ExitedWithCode(0), "");
}

}  // namespace
}  // namespace tw::test
