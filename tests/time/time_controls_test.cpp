// Pausing, scaling, stepping and reversing a running loop, on virtual time.

#include "sim/fixtures.hpp"
#include "support/fake_clock.hpp"
#include "support/fakes.hpp"
#include "support/scratch_folder.hpp"
#include "time/sample_game.hpp"

namespace tw::test {
namespace {

using namespace std::chrono_literals;

/// The sample game in a loop that is steered from its frames.
struct ControlledGame {
  RunReport run(LoopOptions options, const std::function<void(Loop&, const Frame&)>& steer = {}) {
    FakeClock clock(options.style == LoopStyle::threaded ? 2 : 1);
    Loop* running = nullptr;
    options.clock = &clock;
    options.on_frame = [&, note = log_to(log)](const Frame& frame) {
      note(frame);
      if (steer) steer(*running, frame);
    };
    Loop loop(*sim, presenter, options);
    running = &loop;
    return loop.run();
  }

  /// How far game time moved into that frame, in seconds.
  double step(std::size_t frame) const { return log.at(frame).time - log.at(frame - 1).time; }

  std::unique_ptr<Simulation> sim = sample::make_game({.history = true});
  FakePresenter presenter;
  std::vector<Shown> log;
};

TEST(TimeControls, APauseHoldsTheBlendAndResumingGoesOnFromIt) {
  for (const LoopStyle style : {LoopStyle::threaded, LoopStyle::single}) {
    ControlledGame game;
    std::int64_t paused_at = -1000;
    game.run({.style = style, .frame_rate = 610, .duration = 1s}, [&](Loop& loop, const Frame& frame) {
      if (paused_at < 0 && frame.number > 50 && std::abs(frame.alpha - 0.4F) < 0.02F) paused_at = frame.number;
      loop.set_paused(frame.number >= paused_at && frame.number < paused_at + 101);
    });
    ASSERT_GT(paused_at, 0);
    const auto first = static_cast<std::size_t>(paused_at);
    for (std::size_t frame = first + 1; frame <= first + 100; ++frame) ASSERT_EQ(game.step(frame), 0) << frame - first;
    for (std::size_t frame = first + 103; frame < game.log.size(); ++frame)
      ASSERT_NEAR(game.step(frame) * 610, 1, 0.02) << frame - first;
    EXPECT_LT(game.log[first + 102].time - game.log[first].time, 1.02 / 610);
  }
}

TEST(TimeControls, TheScaleChangesWhenTicksRunAndNotWhatTheyCompute) {
  const auto straight = sample::make_game();
  straight->step(600);
  for (const double scale : {0.1, 1.0, 8.0}) {
    ControlledGame game;
    EXPECT_NEAR(to_seconds(game.run({.frame_rate = 5, .time_scale = scale, .ticks = 600}).elapsed), 10 / scale, 1e-3);
    EXPECT_EQ(game.sim->state_hash(), straight->state_hash());
  }
  EXPECT_THAT([&] { Loop(*straight).set_time_scale(8.1); }, fails_with("8.1", "-8 to 8"));
}

TEST(TimeControls, ShownTimeNeverGoesBackUnderChangesOfScaleAndRate) {
  ControlledGame game{std::make_unique<Simulation>()};
  Random random;
  game.run({.frame_rate = 500, .duration = 20s, .tick_load = {0ms, 2ms}}, [&](Loop& loop, const Frame&) {
    if (random.chance(0.5F)) {
      loop.set_time_scale(random.between(0.01F, 8));
    } else {
      loop.set_tick_rate(random.between(10, 200));
    }
  });
  ASSERT_EQ(game.log.size(), 10'000);
  for (std::size_t frame = 1; frame < game.log.size(); ++frame) ASSERT_GE(game.step(frame), -1e-8) << frame;
  EXPECT_GT(game.log.back().time, 40);
}

TEST(TimeControls, ANegativeScalePlaysSmoothlyBackToTheOldestTick) {
  ControlledGame game;
  const std::uint64_t at_start = game.sim->state_hash();
  game.run({.frame_rate = 144, .duration = 5s, .tick_load = {1ms, 8ms}}, [](Loop& loop, const Frame& frame) {
    if (frame.number == 288) loop.set_time_scale(-1);
  });
  for (std::size_t frame = 286; frame < 293; ++frame) EXPECT_LT(std::abs(game.step(frame)) * 144, 1.02) << frame;
  for (std::size_t frame = 296; frame < 560; ++frame) ASSERT_NEAR(game.step(frame) * 144, -1, 0.02) << frame;
  EXPECT_EQ(game.log.back().time, 0);
  EXPECT_EQ(game.sim->state_hash(), at_start);
}

TEST(TimeControls, StepsGoEitherWayAndSeeksStayInReach) {
  ControlledGame game;
  game.run({.paused = true, .duration = 1s}, [](Loop& loop, const Frame& frame) {
    if (frame.number == 10) loop.step(3);
    if (frame.number == 20) loop.step(-1);
    if (frame.number == 30) loop.seek(1000);
    if (frame.number == 40) loop.step(-1000);
  });
  for (const auto& [frame, tick] : {std::pair(9, 0), {19, 3}, {29, 2}, {39, 3}, {49, 0}})
    EXPECT_NEAR(game.log.at(frame).time * 60, tick, 1e-5) << frame;
}

TEST(TimeControls, MouseMovesDuringAPauseTakeNoMemoryAndLeaveNoKeyStuck) {
  ControlledGame game;
  Simulation& sim = *game.sim;
  game.run({.ticks = 30}, [&](Loop& loop, const Frame& frame) {
    if (frame.number == 1) sim.post(ButtonEvent{Key::space, true});
    loop.set_paused(frame.number >= 10 && frame.number < 15);
    if (frame.number != 12) return;
    for (int i = 0; i < 100'000; ++i) sim.post(MouseEvent{{i, 0}, {1, 0}});
    sim.post(ButtonEvent{Key::space, false});
  });
  std::size_t messages = 0;
  for (std::int64_t tick = 1; tick <= 30; ++tick) messages += sim.input_of(tick).size();
  EXPECT_EQ(messages, 3);
  EXPECT_EQ(sim.resource<Input>().cursor().x, 99'999);
  EXPECT_FALSE(sim.resource<Input>().held(Key::space));
}

TEST(TimeControls, AKeyThatWasHeldInThePastIsNotStuckInANewFuture) {
  ControlledGame game;
  game.run({.duration = 2s}, [&](Loop& loop, const Frame& frame) {
    if (frame.number == 5 || frame.number == 50) game.sim->post(ButtonEvent{Key::space, frame.number == 5});
    if (frame.number == 60) loop.seek(20);
    if (frame.number == 65) game.sim->post(sample::Boost{});
  });
  EXPECT_LT(game.sim->moment().tick, 90);
  EXPECT_FALSE(game.sim->resource<Input>().held(Key::space));
}

TEST(TimeControls, ASuspensionMovesNoTimer) {
  Simulation sim;
  FakeClock clock(1);
  const Entity mayfly = sim.spawn(Lifetime::until(2s));
  sim.add_system("suspend", [&](const Tick& tick) { clock.leap(tick.number == 30 ? 1h : 0h); });
  run(sim, {.duration = 1h + 1s, .clock = &clock});
  EXPECT_TRUE(sim.alive(mayfly));
}

TEST(TimeControls, ALoopSeeksInAnOpenReplayAndWaitsAtItsEndEachTime) {
  const ScratchFolder folder;
  const auto recorded = sample::make_game();
  recorded->record(folder / "run.tw");
  recorded->step(100);
  recorded->post(sample::Boost{7});
  recorded->step(200);
  recorded->stop_recording();

  ControlledGame game;
  game.sim->open_replay(folder / "run.tw");
  std::vector<std::int64_t> played;
  game.run({.duration = 1s}, [&](Loop& loop, const Frame& frame) {
    if (frame.number % 10 == 9) played.push_back(loop.status().replay.value().played);
    if (frame.number == 10) loop.seek_replay(150);
    if (frame.number == 20) loop.seek_replay(1000);
    if (frame.number == 30) loop.seek(295);
    if (frame.number == 40) loop.step(5);
  });
  EXPECT_THAT(played, testing::ElementsAre(testing::Le(10), testing::AllOf(testing::Gt(150), testing::Lt(165)), 300,
                                           300, 300, 300));
  EXPECT_EQ(game.sim->state_hash(), recorded->state_hash());
}

TEST(TimeControls, WorkThatIsTriedReportsItsFailureAndTheRunGoesOn) {
  const ScratchFolder folder;
  ControlledGame game;
  std::future<void> loaded;
  std::future<void> saved;
  const RunReport report = game.run({.ticks = 30}, [&](Loop& loop, const Frame& frame) {
    if (frame.number == 5) loaded = loop.try_between_ticks([&] { game.sim->load(folder / "slot.tw"); });
    if (frame.number == 10) saved = loop.try_between_ticks([&] { game.sim->save(folder / "slot.tw"); });
  });
  EXPECT_EQ(report.ticks, 30);
  EXPECT_THAT([&] { loaded.get(); }, fails_with("slot.tw"));
  saved.get();
  EXPECT_TRUE(exists(folder / "slot.tw"));

  Loop over(*game.sim, {.ticks = 0});
  over.run();
  std::future<void> late = over.try_between_ticks([] {});
  ASSERT_EQ(late.wait_for(0s), std::future_status::ready);
  EXPECT_THAT([&] { late.get(); }, fails_with("the run ended"));
}

TEST(TimeControls, WorkThatIsTriedFailsIfTheRunCannotBegin) {
  struct Broken final : Presenter {
    void begin_run(Loop& /*loop*/) override { throw Error("no screen"); }
    bool draw(const Frame& /*frame*/) override { return true; }
  } presenter;
  Simulation sim;
  Loop loop(sim, presenter, {.ticks = 1});
  std::future<void> early = loop.try_between_ticks([] {});
  EXPECT_THAT([&] { loop.run(); }, fails_with("no screen"));
  std::future<void> late = loop.try_between_ticks([] {});
  for (std::future<void>* outcome : {&early, &late}) {
    ASSERT_EQ(outcome->wait_for(0s), std::future_status::ready);
    EXPECT_THAT([&] { outcome->get(); }, fails_with("the run ended"));
  }
}

TEST(TimeControls, ASeekInAReplayIsCancelledOnlyIfNothingWaitsForIt) {
  const ScratchFolder folder;
  for (const bool work_waits : {false, true}) {
    for (const bool stops : {false, true}) {
      Simulation sim;
      std::function<void()> interrupt;
      sim.add_system("interrupt", [&](const Tick& tick) {
        if (tick.number == 10 && interrupt) std::exchange(interrupt, {})();
      });
      std::int64_t farthest = 0;
      sim.add_system("note", [&](const Tick& tick) { farthest = std::max(farthest, tick.number); });
      sim.record(folder / "run.tw");
      sim.step(50);
      sim.stop_recording();
      sim.open_replay(folder / "run.tw");
      farthest = 0;

      Loop loop(sim, {.paused = true, .ticks = 1});
      interrupt = [&] {
        if (!stops) loop.seek_replay(5);
        loop.stop();
      };
      loop.seek_replay(40);
      if (work_waits) loop.between_ticks([&] { EXPECT_EQ(sim.moment().tick, 40); });
      loop.run();
      EXPECT_EQ(farthest, work_waits ? 40 : 10);
    }
  }
}

TEST(TimeControls, AFrameKnowsItsLengthEvenInAPause) {
  std::vector<float> lengths;
  ControlledGame().run({.frame_rate = 50, .paused = true, .duration = 200ms},
                       [&](Loop&, const Frame& frame) { lengths.push_back(frame.dt); });
  ASSERT_EQ(lengths.size(), 10);
  EXPECT_EQ(lengths[0], 0);
  EXPECT_THAT(std::span(lengths).subspan(1), testing::Each(testing::FloatNear(0.02F, 1e-6F)));
}

}  // namespace
}  // namespace tw::test
