#include <gtest/gtest.h>
#include <set>
#include <thread>

#include "loop/timing_log.hpp"
#include "support/errors.hpp"
#include "support/fake_clock.hpp"
#include "support/fakes.hpp"

namespace tw::test {
namespace {

using namespace std::chrono_literals;

/// A ticker and a presenter on virtual time.
struct Rig {
  explicit Rig(LoopStyle loop_style = LoopStyle::threaded, double tick_rate = 60)
      : style(loop_style), clock(style == LoopStyle::threaded ? 2 : 1), ticker(tick_rate) {}

  RunReport run(LoopOptions options) {
    options.style = style;
    options.clock = &clock;
    return tw::run(ticker, presenter, std::move(options));
  }

  LoopStyle style;
  FakeClock clock;
  FakeTicker ticker;
  FakePresenter presenter;
};

#define EXPECT_COUNT(count, expected, margin) EXPECT_NEAR(static_cast<double>(count), expected, margin)

TEST(Loop, TheTwoRatesAreIndependent) {
  for (const LoopStyle style : {LoopStyle::threaded, LoopStyle::single}) {
    for (const auto& [tick_rate, frame_rate] : {std::pair(10'000.0, 5.0), {10, 240}, {60, 60}, {60, 144}, {60, 700}}) {
      const RunReport report = Rig(style, tick_rate).run({.frame_rate = frame_rate, .duration = 2s});
      EXPECT_COUNT(report.ticks, 2 * tick_rate, 0);
      EXPECT_COUNT(report.frames, 2 * frame_rate, 0);
      EXPECT_EQ(report.dropped, 0s);
    }
  }
}

TEST(Loop, LockedRunsOneTickAFrame) {
  std::vector<Shown> log;
  const RunReport report = Rig(LoopStyle::locked).run({.frame_rate = 30, .duration = 2s, .on_frame = log_to(log)});
  EXPECT_EQ(report.ticks, 60);
  ASSERT_EQ(log.size(), 60);
  for (std::size_t i = 0; i < log.size(); ++i) {
    EXPECT_EQ(log[i].tick, i + 1);
    EXPECT_EQ(log[i].alpha, 1);
  }
}

TEST(Loop, ASlowFrameCostsNoTickUnlessLocked) {
  const LoopOptions options{.duration = 10s, .frame_load = {100ms, 100ms}};
  EXPECT_EQ(Rig().run(options).ticks, 600);
  EXPECT_COUNT(Rig(LoopStyle::single).run(options).ticks, 600, 7);
  EXPECT_COUNT(Rig(LoopStyle::locked).run(options).ticks, 100, 1);
}

TEST(Loop, ASlowTickCostsNoFrameOnlyIfThreaded) {
  const LoopOptions options{.duration = 10s, .tick_load = {50ms, 50ms}};
  EXPECT_EQ(Rig().run(options).frames, 600);
  EXPECT_COUNT(Rig(LoopStyle::single).run(options).frames, 200, 2);
}

TEST(Loop, AShortStopIsCaughtUpAndALongOneIsDropped) {
  const auto run_with_gap = [](Duration gap) {
    Rig rig;
    rig.ticker.on_tick = [&](std::int64_t tick, const MessageList&) { rig.clock.leap(tick == 60 ? gap : 0s); };
    return rig.run({.ticks = 120});
  };
  const RunReport brief = run_with_gap(100ms);
  EXPECT_EQ(brief.dropped, 0s);
  EXPECT_NEAR(to_seconds(brief.elapsed), 2, 1e-6);

  const RunReport hour = run_with_gap(1h);
  EXPECT_NEAR(to_seconds(hour.dropped), 3600, 1 / 59.0);
  EXPECT_NEAR(to_seconds(hour.elapsed - hour.dropped), 2, 1e-6);
  EXPECT_COUNT(hour.frames, 120, 3);
}

TEST(Loop, TicksGoOnWhileASwapBlocks) {
  Rig rig;
  int swaps = 0;
  rig.presenter.on_show = [&] { rig.clock.block_for(++swaps == 60 ? 5s : 0s); };
  const RunReport report = rig.run({.duration = 10s});
  EXPECT_EQ(report.ticks, 600);
  EXPECT_COUNT(report.frames, 300, 2);
  EXPECT_EQ(report.dropped, 0s);
}

TEST(Loop, TicksAndFramesGoOnWhilePollingBlocks) {
  Rig rig;
  Alarm woken;
  rig.presenter.on_poll = [&] { rig.clock.watch_for(3s, woken); };
  rig.presenter.on_wake = [&] { rig.clock.ring(woken); };
  const RunReport report = rig.run({.duration = 4s});
  EXPECT_EQ(report.ticks, 240);
  EXPECT_EQ(report.frames, 240);
}

TEST(Loop, TheLimiterTakesOverWhenVsyncIsIgnored) {
  Rig rig;
  rig.presenter.monitor_rate = 144;
  EXPECT_COUNT(rig.run({.duration = 10s, .frame_load = {1ms, 1ms}}).frames, 1440, 14);
}

TEST(Loop, FramesThatMissTheirCapStepByTheirOwnLength) {
  std::vector<Shown> log;
  Rig().run({.duration = 2s, .frame_load = {20ms, 20ms}, .on_frame = log_to(log)});
  for (std::size_t i = 5; i < log.size(); ++i) EXPECT_NEAR(log[i].target - log[i - 1].target, 0.020, 1e-6);
}

TEST(Loop, UnpacedTicksRunBackToBack) {
  const RunReport report = Rig().run({.unpaced = true, .duration = 1s, .tick_load = {1ms, 1ms}});
  EXPECT_EQ(report.ticks, 1000);
  EXPECT_EQ(report.frames, 60);
}

TEST(Loop, AnExceptionOnAnyThreadReachesTheCaller) {
  for (const LoopStyle style : {LoopStyle::threaded, LoopStyle::single, LoopStyle::locked}) {
    Rig ticking(style);
    ticking.ticker.on_tick = [](std::int64_t tick, const MessageList&) {
      if (tick == 100) throw Error("in a tick");
    };
    EXPECT_THAT([&] { ticking.run({}); }, fails_with("in a tick"));
    EXPECT_EQ(ticking.presenter.last_drawn->tick(), 99);

    Rig drawing(style);
    drawing.presenter.on_draw = [](const Frame& frame) {
      if (frame.number == 10) throw Error("in a frame");
    };
    EXPECT_THAT([&] { drawing.run({}); }, fails_with("in a frame"));

    Rig polling(style);
    polling.presenter.on_poll = [] { throw Error("in an event"); };
    EXPECT_THAT([&] { polling.run({}); }, fails_with("in an event"));
  }
}

TEST(Loop, AnExceptionCutsShortTheLoadOfTheOtherThread) {
  Rig ticking;
  ticking.ticker.on_tick = [](std::int64_t, const MessageList&) { throw Error("in a tick"); };
  EXPECT_THAT([&] { ticking.run({.frame_load = {1h, 1h}}); }, fails_with("in a tick"));

  Rig drawing;
  drawing.presenter.on_draw = [](const Frame& frame) {
    if (frame.number == 10) throw Error("in a frame");
  };
  EXPECT_THAT([&] { drawing.run({.tick_load = {1h, 1h}}); }, fails_with("in a frame"));
}

TEST(Loop, AStopThatComesAsASleepEndsIsFollowedByNoOtherWait) {
  struct StoppingClock final : Clock {
    Duration now() override { return time; }
    void sleep_until(Duration deadline, Alarm& alarm) override {
      time = deadline;
      loop->stop();
      alarm.rung = false;
    }
    void work_for(Duration duration, Alarm& /*alarm*/) override { worked += duration; }

    Duration time{};
    Duration worked{};
    Loop* loop = nullptr;
  } clock;
  FakeTicker ticker;
  Loop loop(ticker, {.clock = &clock});
  clock.loop = &loop;
  loop.run();
  EXPECT_GT(clock.time, 16ms);
  EXPECT_EQ(clock.worked, 0s);
}

TEST(Loop, TheThreadedLoopHasThreeThreadsAndTheOthersOne) {
  for (const LoopStyle style : {LoopStyle::threaded, LoopStyle::single, LoopStyle::locked}) {
    Rig rig(style);
    std::thread::id ticking;
    std::thread::id drawing;
    rig.ticker.on_tick = [&](std::int64_t, const MessageList&) { ticking = std::this_thread::get_id(); };
    rig.run({.ticks = 5, .on_frame = [&](const Frame&) { drawing = std::this_thread::get_id(); }});
    EXPECT_EQ((std::set{ticking, drawing, std::this_thread::get_id()}.size()), style == LoopStyle::threaded ? 3 : 1);
  }
}

TEST(Loop, StopWakesASleepingLoop) {
  FakeTicker ticker(min_rate);
  FakePresenter presenter;
  Loop loop(ticker, presenter, {.frame_rate = min_rate});
  const std::jthread stopper([&] {
    while (loop.status().frames == 0) std::this_thread::yield();
    loop.stop();
  });
  EXPECT_EQ(loop.run().ticks, 0);
  EXPECT_THAT([&] { loop.run(); }, fails_with("runs once"));
}

TEST(Loop, TheStyleCanChangeDuringARun) {
  FakeTicker ticker(2000);
  FakePresenter presenter;
  Loop loop(ticker, presenter, {.frame_rate = 2000, .ticks = 90});
  int on_main_thread = 0;
  ticker.on_tick = [&, main = std::this_thread::get_id()](std::int64_t tick, const MessageList&) {
    on_main_thread += std::this_thread::get_id() == main ? 1 : 0;
    if (tick % 10 == 0) loop.set_style(static_cast<LoopStyle>(tick / 10 % 3));
  };
  EXPECT_EQ(loop.run().ticks, 90);
  EXPECT_EQ(on_main_thread, 60);
}

TEST(Loop, TheTickRateCanChangeWithNoJump) {
  FakeClock clock(1);
  FakeTicker ticker(100);
  Loop loop(ticker, {.duration = 2s, .clock = &clock});
  ticker.on_tick = [&](std::int64_t tick, const MessageList&) {
    if (tick == 100) loop.set_tick_rate(10);
  };
  EXPECT_EQ(loop.run().ticks, 110);
  EXPECT_EQ(ticker.moment().time, 2s);
  EXPECT_EQ(loop.status().tick_rate, 10);
}

TEST(Loop, RefusesBadOptions) {
  FakeTicker ticker;
  EXPECT_THAT([&] { Loop(ticker, {.frame_rate = -1}); }, fails_with("-1 Hz"));
  EXPECT_THAT([&] { Loop(ticker, {.frame_rate = std::nan("")}); }, fails_with("nan Hz"));
  EXPECT_THAT([&] { Loop(ticker, {.ticks = -1}); }, fails_with("negative"));
  EXPECT_THAT([&] { Loop(ticker, {.duration = -1s}); }, fails_with("from 0 seconds"));
  EXPECT_THAT([&] { Loop(ticker, {.tick_load = {2ms, 1ms}}); }, fails_with("2 to 1 ms"));
  EXPECT_THAT([&] { Loop(ticker).set_tick_rate(0); }, fails_with("0 Hz"));
}

TEST(TimingLog, PercentilesAreWithinTwoPercent) {
  detail::TimingLog log;
  EXPECT_EQ(log.summary().p99, 0s);
  for (int i = 1; i <= 1000; ++i) log.add(i * 1ms);
  EXPECT_NEAR(to_seconds(log.summary().p50), 0.5, 0.01);
  EXPECT_NEAR(to_seconds(log.summary().p99), 0.99, 0.02);
  EXPECT_EQ(log.summary().max, 1s);
  EXPECT_EQ(log.recent_ms().back(), 1000);
}

}  // namespace
}  // namespace tw::test
