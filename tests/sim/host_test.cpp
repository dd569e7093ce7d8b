// A simulation inside a host that has its own floating-point mode and its own ticker.

#include <cfenv>

#include <tickwork/runtime/detail/compiler.hpp>

#ifdef TICKWORK_X86_64
#include <xmmintrin.h>
#endif

#include "sim/fixtures.hpp"
#include "support/fakes.hpp"

namespace tw::test {
namespace {

/// Rounds upwards and flushes subnormal numbers to zero.
class OddFloatMode {
 public:
  OddFloatMode() {
    std::fesetround(FE_UPWARD);
    flush_to_zero(true);
  }
  OddFloatMode(const OddFloatMode&) = delete;
  OddFloatMode& operator=(const OddFloatMode&) = delete;
  ~OddFloatMode() {
    std::fesetround(FE_TONEAREST);
    flush_to_zero(false);
  }

 private:
  static void flush_to_zero(bool on) {
#ifdef TICKWORK_X86_64
    _MM_SET_FLUSH_ZERO_MODE(on ? _MM_FLUSH_ZERO_ON : _MM_FLUSH_ZERO_OFF);
#else
    constexpr std::uint64_t flush_bit = 1 << 24;
    std::uint64_t control = 0;
    asm volatile("mrs %0, fpcr" : "=r"(control));
    asm volatile("msr fpcr, %0" : : "r"(on ? control | flush_bit : control & ~flush_bit));
#endif
  }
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
  const volatile float tiny = 1e-30F;
  EXPECT_EQ(std::bit_cast<int>(tiny * 1e-10F), 0);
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

}  // namespace
}  // namespace tw::test
