// Recordings of runs that do not just go forwards.

#include <tickwork/sim/replica.hpp>

#include "time/recording_fixture.hpp"
#include "time/stream.hpp"

namespace tw::test {
namespace {

TEST_F(Recording, HoldsTicksThatAreSteppedAgainAfterASeek) {
  for (const bool seeks_first : {true, false}) {
    sim = make_drift(true, 10);
    sim->step(600);
    if (seeks_first) sim->seek(300);
    sim->record(file);
    sim->seek(300);
    sim->step(200);
    EXPECT_EQ(expect_replay_to_end_alike(), 200);
  }
}

TEST_F(Recording, HoldsTicksThatALoopStepsThrough) {
  sim->step(100);
  sim->seek(20);
  sim->record(file);
  Loop loop(*sim, {.paused = true, .ticks = 0});
  loop.step(50);
  loop.run();
  EXPECT_EQ(expect_replay_to_end_alike(), 50);
}

TEST_F(Recording, HoldsCorrectionsAndNoCopiesOfTheWorld) {
  const auto size_with = [&](bool rollbacks) {
    sim = make_drift(true, 2000);
    sim->record(file);
    for (int tick = 1; tick <= 100; ++tick) {
      if (!rollbacks) sim->post(Push{static_cast<float>(tick)});
      sim->step();
      if (rollbacks && tick > 8) roll_back(8);
    }
    EXPECT_EQ(expect_replay_to_end_alike(), 100);
    // Unpacked, as the size of the file depends on how often the writer had time to flush.
    return static_cast<double>(stream_of(file).size());
  };
  EXPECT_LT(size_with(true), 1.25 * size_with(false));
}

TEST_F(Recording, ThatBeginsAmongRollbacksJumpsBackOnce) {
  sim->step(20);
  sim->record(file);
  for (int i = 0; i < 50; ++i) {
    sim->step();
    roll_back(8);
  }
  EXPECT_EQ(expect_replay_to_end_alike(), 1 + 9 + 49);
}

TEST_F(Recording, TakesACorrectionOfAnyDepth) {
  for (const int depth : {4095, 4096}) {
    sim = make_drift(true, 1);
    sim->record(file);
    sim->step(4200);
    roll_back(depth);
    sim->step(5);
    EXPECT_EQ(expect_replay_to_end_alike(), depth == 4095 ? 4205 : 4205 + 4097);
  }
}

TEST_F(Recording, EndsWithAnEditThatNoTickFollowed) {
  sim->record(file);
  sim->step(5);
  sim->spawn(Position{});
  EXPECT_EQ(expect_replay_to_end_alike(), 5);
}

TEST_F(Recording, StillFindsADesyncInACorrectedTick) {
  sim->record(file);
  for (int tick = 1; tick <= 40; ++tick) {
    sim->step();
    if (tick > 8) roll_back(8);
  }
  sim->stop_recording();
  Simulation changed;
  changed.add_system("move", [](const Tick& tick, Events<Push> pushes, const Sphere& sphere, Position& position) {
    position.x += sphere.radius * (pushes.empty() || tick.number == 20 ? 1 : pushes[0].by);
  });
  changed.replay(file);
  EXPECT_THAT([&] { changed.step(40); }, fails_with("tick 20 differs", "tick 19 was the last"));
}

TEST_F(Recording, LeavesOutCorrectedTicksThatNeverRanAgain) {
  sim->record(file);
  sim->step(50);
  MessageList input;
  input.push_back(Message::of(Push{3}));
  sim->correct_input(20, input);
  sim->seek(30);
  EXPECT_EQ(expect_replay_to_end_alike(), 30);
}

TEST_F(Recording, LeavesThemOutAfterAMatchToo) {
  sim->record(file);
  Replica(*sim).confirm(0);
  sim->step(50);
  Replica(*sim).confirm(50);
  Replica(*sim).drop_predictions();
  MessageList input;
  input.push_back(Message::of(Push{3}));
  sim->correct_input(20, input);
  EXPECT_EQ(expect_replay_to_end_alike(), 19);
}

}  // namespace
}  // namespace tw::test
