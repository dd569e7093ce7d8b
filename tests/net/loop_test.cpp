#include <gmock/gmock.h>
#include <thread>

#include "net/arena.hpp"
#include "support/errors.hpp"
#include "support/fake_clock.hpp"
#include "support/fakes.hpp"

namespace arena {
namespace {

/// One machine in a real loop with a display, and another beside it, on one fake clock.
struct LoopRig {
  LoopRig(Machine& shown, Machine& other, tw::LoopOptions options = {})
      : clock(options.style == tw::LoopStyle::threaded ? 3 : 2), beside(other) {
    options.clock = &clock;
    options.frame_rate = 144;
    options.on_frame = tw::test::log_to(frames);
    options.lower_worker_priority = false;
    loop = std::make_unique<tw::Loop>(shown.match, presenter, options);
  }

  tw::RunReport run() {
    const tw::Duration start = clock.now();
    const std::jthread driver([&](const std::stop_token& stop) {
      tw::Alarm alarm;
      const std::stop_callback wake(stop, [&] { clock.ring(alarm); });
      for (; !stop.stop_requested(); clock.work_for(4ms, alarm)) {
        each_turn(clock.now() - start);
        if (!beside.frozen) beside.update(clock.now());
      }
    });
    return loop->run();
  }

  /// The slowest and the fastest that game time was shown to run, in the frames after `seconds`.
  std::pair<double, double> speeds_after(double seconds) const {
    std::vector<double> speeds;
    for (std::size_t i = 1; i + 10 < frames.size(); ++i) {
      if (frames[i].target > seconds)
        speeds.push_back((frames[i].time - frames[i - 1].time) / (frames[i].target - frames[i - 1].target));
    }
    return {std::ranges::min(speeds), std::ranges::max(speeds)};
  }

  tw::test::FakeClock clock;
  Machine& beside;
  std::function<void(tw::Duration)> each_turn = [](tw::Duration) {};
  tw::test::FakePresenter presenter;
  std::vector<tw::test::Shown> frames;
  std::unique_ptr<tw::Loop> loop;
};

TEST(InALoop, AGuestIsShownSmoothlyOnABadNetwork) {
  for (const int prediction : {0, 8}) {
    Room room;
    Machine& host = room.host(room.add({.last_tick = 480}), {.players = 2});
    Machine& guest = room.join(room.add({.prediction = prediction}), {.delay = 50ms, .jitter = 10ms, .loss = 0.02});
    LoopRig rig(guest, host);
    rig.each_turn = [&](tw::Duration) { host.steer.push = static_cast<float>(host.tick() % 4); };
    const tw::NetworkStatus network = rig.run().network.value_or(tw::NetworkStatus{});

    EXPECT_EQ(guest.sim.state_hash(), host.sim.state_hash());
    EXPECT_EQ(rig.presenter.last_drawn->tick(), 480);
    EXPECT_THAT(rig.speeds_after(3), testing::Pair(testing::Gt(0.93), testing::Lt(1.07))) << prediction;
    EXPECT_EQ(network.rollbacks > 300, prediction > 0);
    EXPECT_NEAR(tw::to_seconds(network.ping), 0.115, 0.01);
  }
}

TEST(InALoop, AHostKeepsTimeInAnyStyleWhateverItIsAsked) {
  for (const tw::LoopStyle style : {tw::LoopStyle::threaded, tw::LoopStyle::single, tw::LoopStyle::locked}) {
    Room room;
    Machine& host = room.host(room.add({.last_tick = 120}), {.players = 2});
    Machine& guest = room.join({.delay = 10ms});
    LoopRig rig(host, guest, {.style = style, .unpaced = true, .time_scale = -3});
    rig.each_turn = [&](tw::Duration time) {
      guest.frozen = time < 1s;
      if (time == 1500ms) rig.loop->step(-5);
      if (time == 2000ms) rig.loop->seek(3);
    };
    const tw::RunReport report = rig.run();
    EXPECT_EQ(report.ticks, 120);
    EXPECT_NEAR(tw::to_seconds(report.elapsed), 3.1, 0.1);
    EXPECT_EQ(report.dropped, 0ms);
    EXPECT_EQ(guest.sim.state_hash(), host.sim.state_hash());
  }
}

TEST(InALoop, APausedOneCanJoinFromItsMenu) {
  Room room;
  Machine& host = room.host(room.add({.last_tick = 30}), {.players = 2});
  Machine& guest = room.add();
  LoopRig rig(guest, host, {.paused = true, .duration = 3s});
  rig.each_turn = [&](tw::Duration time) {
    if (time == 200ms) rig.loop->between_ticks([&] { room.join(guest); });
  };
  rig.run();
  EXPECT_EQ(guest.tick(), 30);
}

TEST(InALoop, AHostThatLeavesEndsTheRunWithItsError) {
  Room room;
  room.add().sim.step(1000);
  Machine& host = room.host(room.machines.back());
  Machine& guest = room.join({.delay = 50ms});
  LoopRig rig(guest, host);
  rig.each_turn = [&](tw::Duration) {
    host.frozen = host.tick() == 1100;
    if (host.frozen) host.match.leave();
  };
  EXPECT_THAT([&] { rig.run(); }, tw::test::fails_with("the host left the match after tick 1100"));
  EXPECT_EQ(guest.sim.state_hash(), host.sim.state_hash());
  EXPECT_GT(rig.frames.back().tick, 1090);
}

}  // namespace
}  // namespace arena
