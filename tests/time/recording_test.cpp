// Recordings of runs that do not just go forwards.

#include <tickwork/sim/replica.hpp>

#include "sim/fixtures.hpp"
#include "support/scratch_folder.hpp"
#include "time/stream.hpp"

namespace tw::test {
namespace {

struct Push {
  float by;
};

class Recording : public testing::Test {
 protected:
  static std::unique_ptr<Simulation> make_drift(bool history, int objects) {
    auto sim = std::make_unique<Simulation>(SimulationOptions{.threads = 1, .history = history});
    Random random;
    for (int i = 0; i < objects; ++i) sim->spawn(Position{}, Sphere{random.unit()});
    sim->add_system("move", [](Events<Push> pushes, const Sphere& sphere, Position& position) {
      position.x += sphere.radius * (pushes.empty() ? 1 : pushes[0].by);
    });
    return sim;
  }

  void roll_back(std::int64_t ticks) const {
    const std::int64_t present = sim->moment().tick;
    MessageList input;
    input.push_back(Message::of(Push{static_cast<float>(present)}));
    sim->correct_input(present - ticks, input);
    sim->seek(present);
  }

  /// Ends the recording, and plays it with no history. Returns how many ticks that took.
  int expect_replay_to_end_alike() const {
    sim->stop_recording();
    const auto player = make_drift(false, 0);
    int ticks = 0;
    for (player->replay(file); player->replaying(); ++ticks) player->step();
    const auto opened = make_drift(false, 0);
    opened->open_replay(file);
    EXPECT_EQ(opened->replay_progress(), (ReplayProgress{0, ticks}));
    EXPECT_EQ(player->moment(), sim->moment());
    EXPECT_EQ(player->state_hash(), sim->state_hash());
    return ticks;
  }

  ScratchFolder folder;
  std::filesystem::path file = folder / "run.tw";
  std::unique_ptr<Simulation> sim = make_drift(true, 10);
};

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
  sim->seek(30);
  EXPECT_EQ(expect_replay_to_end_alike(), 30);
}

// The run is rewound, corrected, edited and loaded, and ends on a jump.
TEST_F(Recording, HasOneStateForEachPlaceOnItsTimelineHoweverThatIsReached) {
  sim->step(50);
  sim->save(folder / "save.tw");
  sim->record(file);
  sim->step(70);
  roll_back(10);
  sim->seek(20);
  sim->post(Push{2});
  sim->step(30);
  sim->spawn(Position{}, Sphere{3});
  sim->step(25);
  sim->load(folder / "save.tw");
  sim->step(45);
  sim->load(folder / "save.tw");
  sim->stop_recording();

  const auto straight = make_drift(false, 0);
  std::vector<std::uint64_t> hashes;
  for (straight->replay(file); hashes.push_back(straight->state_hash()), straight->replaying();) straight->step();
  ASSERT_EQ(hashes.size(), 171);

  for (const bool history : {true, false}) {
    const auto viewer = make_drift(history, 0);
    viewer->open_replay(file);
    for (const int place : {70, 100, 125}) {
      viewer->seek_replay(place + 1);
      viewer->seek_replay(place);
      EXPECT_EQ(viewer->state_hash(), hashes[place]) << place;
    }
    Random random;
    for (int trial = 0; trial < 300; ++trial) {
      const std::int64_t nearby = viewer->replay_progress().value_or(ReplayProgress{}).played + random.below(9) - 4;
      const std::int64_t wanted = trial % 3 == 0 ? std::int64_t{random.below(200)} - 15 : nearby;
      viewer->seek_replay(wanted);
      viewer->post(Push{99});
      viewer->step(trial % 2);
      const std::int64_t played = std::min<std::int64_t>(std::max<std::int64_t>(wanted, 0) + trial % 2, 170);
      ASSERT_EQ(viewer->replay_progress(), (ReplayProgress{played, 170})) << trial;
      ASSERT_EQ(viewer->state_hash(), hashes[played]) << trial;
    }
  }
}

#ifndef _WIN32  // There, an open file cannot be replaced.
TEST_F(Recording, ThatIsOpenOutlivesItsFile) {
  sim->record(file);
  sim->step(20);
  const std::uint64_t hash = sim->state_hash();
  sim->step(20);
  sim->stop_recording();

  const auto viewer = make_drift(false, 0);
  viewer->open_replay(file);
  viewer->seek_replay(40);
  sim->record(file);
  sim->step(5);
  sim->stop_recording();
  viewer->seek_replay(20);
  EXPECT_EQ(viewer->replay_progress(), (ReplayProgress{20, 40}));
  EXPECT_EQ(viewer->state_hash(), hash);
}
#endif

TEST_F(Recording, ThatIsOpenIgnoresInputEvenAfterItsEndUntilItIsClosed) {
  sim->record(file);
  sim->step(40);
  sim->stop_recording();
  const std::uint64_t hash = sim->state_hash();

  sim->open_replay(file);
  int asked = 0;
  sim->seek_replay(40, [&] { return ++asked > 5; });
  EXPECT_EQ(sim->moment().tick, 5);
  sim->step(1000);
  sim->seek(30);
  EXPECT_TRUE(sim->replaying());
  sim->post(Push{7});
  sim->step(1000);
  EXPECT_EQ(sim->state_hash(), hash);

  sim->seek(30);
  sim->close_replay();
  sim->post(Push{7});
  sim->step(10);
  EXPECT_FALSE(sim->replay_progress());
  EXPECT_EQ(sim->moment().tick, 40);
  EXPECT_NE(sim->state_hash(), hash);
}

}  // namespace
}  // namespace tw::test
