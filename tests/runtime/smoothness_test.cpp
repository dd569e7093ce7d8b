// What the steady blend promises, shown on the real threaded loop in virtual time.
#include <gtest/gtest.h>
#include <random>

#include "loop/frame_pacer.hpp"
#include "support/fake_clock.hpp"
#include "support/fakes.hpp"

namespace tw::test {
namespace {

using namespace std::chrono_literals;

struct Rates {
  double ticks;
  double frames;
};

/// Runs for `duration` with ticks that cost 10% to 80% of their period, and one that costs 50 ms at `spike`.
std::vector<Shown> uneven_run(Rates rates, Duration duration, Blend blend = Blend::steady, std::int64_t spike = -1) {
  FakeClock clock(2);
  FakeTicker ticker(rates.ticks);
  ticker.on_tick = [&](std::int64_t tick, const MessageList&) {
    if (tick == spike) clock.block_for(50ms);
  };
  FakePresenter presenter;
  std::vector<Shown> log;
  const Duration period = tick_length(rates.ticks);
  run(ticker, presenter,
      {.blend = blend,
       .frame_rate = rates.frames,
       .duration = duration,
       .tick_load = {period / 10, period * 8 / 10},
       .on_frame = log_to(log),
       .clock = &clock});
  return log;
}

/// The errors of the steps from `from` seconds on, as shares of the ideal step at `speed`, smallest first.
std::vector<double> step_errors(const std::vector<Shown>& log, double from, double speed = 1) {
  std::vector<double> errors;
  for (std::size_t i = 1; i < log.size(); ++i) {
    if (log[i - 1].target < from) continue;
    errors.push_back(std::abs((log[i].time - log[i - 1].time) / (log[i].target - log[i - 1].target) / speed - 1));
  }
  std::ranges::sort(errors);
  return errors;
}

double worst_age_in_ticks(const std::vector<Shown>& log, double from, double tick_rate) {
  double worst = 0;
  for (const Shown& frame : log) worst = frame.target < from ? worst : std::max(worst, frame.target - frame.time);
  return worst * tick_rate;
}

class Smoothness : public testing::TestWithParam<Rates> {};

INSTANTIATE_TEST_SUITE_P(AtRates, Smoothness, testing::Values(Rates{30, 144}, Rates{60, 59.94}, Rates{120, 30}));

TEST_P(Smoothness, StepsAreEvenAndWhatIsShownIsRecent) {
  const std::vector<Shown> log = uneven_run(GetParam(), 20s);
  const std::vector<double> errors = step_errors(log, 0);
  EXPECT_LT(errors[errors.size() * 99 / 100], 0.02);
  EXPECT_LE(worst_age_in_ticks(log, 0, GetParam().ticks), 2.2);
}

TEST_P(Smoothness, RecoversFromASpikeWithinTwoSeconds) {
  const std::vector<Shown> log = uneven_run(GetParam(), 8s, Blend::steady, std::llround(GetParam().ticks * 3));
  EXPECT_GT(step_errors(log, 2.9).back(), 0.02) << "the spike should be visible";
  EXPECT_LT(step_errors(log, 4).back(), 0.02);
  EXPECT_LE(worst_age_in_ticks(log, 4, GetParam().ticks), 2.2);
}

TEST(Blend, NewestIsFresherButJudders) {
  const std::vector<Shown> steady = uneven_run({30, 144}, 5s);
  const std::vector<Shown> newest = uneven_run({30, 144}, 5s, Blend::newest);
  const auto total_age = [](const std::vector<Shown>& log) {
    double sum = 0;
    for (const Shown& frame : log) sum += frame.target - frame.time;
    return sum;
  };
  EXPECT_LT(total_age(newest), 0.85 * total_age(steady));
  EXPECT_GT(step_errors(newest, 1).back(), 0.5);
}

TEST(Blend, OffShowsWholeTicks) {
  for (const Shown& frame : uneven_run({10, 60}, 1s, Blend::off)) EXPECT_EQ(frame.alpha, 1);
}

TEST(Blend, CheapTicksBringTheDelayDown) {
  FakeClock clock(2);
  FakeTicker ticker;
  FakePresenter presenter;
  std::vector<Shown> log;
  run(ticker, presenter, {.duration = 6s, .on_frame = log_to(log), .clock = &clock});
  EXPECT_LT(worst_age_in_ticks(log, 5, 60), 1.2);
}

TEST(Blend, TicksAt240HzUnderFramesAt50AreBlendedWithTheirNeighbour) {
  FakeClock clock(2);
  FakeTicker ticker(240);
  FakePresenter presenter;
  int blended = 0;
  const auto check = [&](const Frame& frame) {
    if (frame.snapshot->tick() == 0) return;
    EXPECT_EQ(frame.snapshot->length(), tick_length(240));
    blended += frame.alpha > 0 && frame.alpha < 1 ? 1 : 0;
  };
  run(ticker, presenter, {.frame_rate = 50, .duration = 2s, .on_frame = check, .clock = &clock});
  EXPECT_GT(blended, 90);
}

TEST(Overload, TheGameSlowsAndTheDisplayStaysSmooth) {
  FakeClock clock(2);
  FakeTicker ticker;
  FakePresenter presenter;
  std::vector<Shown> log;
  const RunReport report =
      run(ticker, presenter, {.duration = 10s, .tick_load = {50ms, 50ms}, .on_frame = log_to(log), .clock = &clock});
  EXPECT_NEAR(static_cast<double>(report.frames), 600, 1);
  EXPECT_NEAR(static_cast<double>(report.ticks), 200, 1);
  EXPECT_NEAR(to_seconds(report.dropped), 10 - 200 / 60.0, 0.3);
  EXPECT_LT(step_errors(log, 1.5, 1 / 3.0).back(), 0.02);
}

TEST(Overload, UnevenSlowTicksNeverFreezeTheDisplay) {
  FakeClock clock(2);
  FakeTicker ticker;
  FakePresenter presenter;
  std::vector<Shown> log;
  run(ticker, presenter, {.duration = 10s, .tick_load = {30ms, 70ms}, .on_frame = log_to(log), .clock = &clock});
  EXPECT_LT(step_errors(log, 1, 1 / 3.0).back(), 0.6);
}

TEST(TimestampSmoother, HalfAMillisecondOfNoiseLeavesStepsEvenAndNoDriftInAnHour) {
  for (const double rate : {60.0, 144.0}) {
    detail::TimestampSmoother smoother;
    std::mt19937 random(1);
    const Duration period = tick_length(rate);
    Duration last{};
    Duration worst_step{};
    Duration worst_drift{};
    for (Duration truth = period; truth < 1h; truth += period) {
      const Duration smooth =
          smoother.smooth(truth + Duration(std::uniform_int_distribution(-500'000, 500'000)(random)));
      if (truth > 1s) worst_step = std::max(worst_step, std::chrono::abs(smooth - last - period));
      worst_drift = std::max(worst_drift, std::chrono::abs(smooth - truth));
      last = smooth;
    }
    EXPECT_LT(worst_step, period / 100);
    EXPECT_LT(worst_drift, 1ms);
  }
}

TEST(Vsync, SetsThePaceAndItsNoiseIsNotShown) {
  FakeClock clock(2);
  FakeTicker ticker;
  FakePresenter presenter;
  presenter.monitor_rate = 60;  // Rounded, as GLFW reports it.
  const Duration start = clock.now();
  std::mt19937 random(1);
  std::int64_t swaps = 0;
  presenter.on_show = [&] {
    const Duration noise(std::uniform_int_distribution(-500'000, 500'000)(random));
    if (++swaps < 1190) clock.block_for(start + swaps * tick_length(59.94) + noise - clock.now());
  };
  std::vector<Shown> log;
  run(ticker, presenter, {.duration = 20s, .on_frame = log_to(log), .clock = &clock});
  log.resize(1180);
  EXPECT_NEAR(log.back().target, 1179 / 59.94, 0.001);
  for (std::size_t i = 0; i < log.size(); ++i) log[i].target = static_cast<double>(i) / 59.94;
  EXPECT_LT(step_errors(log, 2).back(), 0.01);
}

}  // namespace
}  // namespace tw::test
