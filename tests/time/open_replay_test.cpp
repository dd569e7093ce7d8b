// Replays with a timeline.

#include "time/recording_fixture.hpp"

namespace tw::test {
namespace {

class OpenReplay : public Recording {
 protected:
  /// Records 100 ticks, and returns the last hash.
  std::uint64_t record_with_a_push_in_tick_31() const {
    sim->record(file);
    sim->step(30);
    sim->post(Push{1000});
    sim->step(70);
    sim->stop_recording();
    return sim->state_hash();
  }
};

// The run is rewound, corrected, edited and loaded, and ends on a jump.
TEST_F(OpenReplay, HasOneStateForEachPlaceOnItsTimelineHoweverThatIsReached) {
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
      if (trial % 20 == 7) viewer->spawn(Position{});
      if (trial % 20 == 12) viewer->add_system(std::to_string(trial), [] {});
      viewer->seek_replay(wanted);
      viewer->post(Push{99});
      viewer->step(trial % 2);
      const std::int64_t played = std::min<std::int64_t>(std::max<std::int64_t>(wanted, 0) + trial % 2, 170);
      ASSERT_EQ(viewer->replay_progress(), (ReplayProgress{played, 170})) << trial;
      ASSERT_EQ(viewer->state_hash(), hashes[played]) << trial;
      if (trial % 5 != 1) continue;
      viewer->seek(viewer->reach().oldest);
      ASSERT_EQ(viewer->state_hash(), hashes[viewer->replay_progress().value_or(ReplayProgress{}).played]) << trial;
    }
  }
}

#ifndef _WIN32  // There, an open file cannot be replaced.
TEST_F(OpenReplay, OutlivesItsFile) {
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

TEST_F(OpenReplay, IgnoresInputEvenAfterItsEndUntilItIsClosed) {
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

TEST_F(OpenReplay, LetsThePlayerTakeOverAlikeHoweverFarItWasWatched) {
  record_with_a_push_in_tick_31();
  std::vector<std::uint64_t> hashes;
  for (const int watched : {20, 50, 100}) {
    sim->open_replay(file);
    sim->step(watched);
    sim->seek_replay(20);
    sim->close_replay();
    sim->step(30);
    hashes.push_back(sim->state_hash());
  }
  EXPECT_THAT(hashes, testing::Each(hashes[0]));
}

// A new system and a direct change both make history drop the ticks after the present.
TEST_F(OpenReplay, AndAPlainOneGoOnFromThePresentOnceHistoryHasDroppedTheirFuture) {
  const std::uint64_t hash = record_with_a_push_in_tick_31();
  for (const bool is_open : {true, false}) {
    sim = make_drift(true, 0);
    is_open ? sim->open_replay(file) : sim->replay(file);
    sim->step(is_open ? 100 : 80);
    sim->seek(20);
    sim->add_system("watch", [] {});
    sim->step(1000);
    EXPECT_EQ(sim->moment().tick, 100);
    EXPECT_EQ(sim->state_hash(), hash);

    sim = make_drift(true, 0);
    is_open ? sim->open_replay(file) : sim->replay(file);
    sim->step(80);
    sim->seek(20);
    sim->spawn(Position{});
    EXPECT_THAT([&] { sim->step(); }, fails_with("tick 21 differs", "a direct change"));
  }
}

}  // namespace
}  // namespace tw::test
