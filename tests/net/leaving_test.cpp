#include <gmock/gmock.h>

#include "net/arena.hpp"
#include "support/scratch_folder.hpp"

namespace arena {
namespace {

/// Plays a recording with no network, and returns the hash after each of its ticks.
std::map<std::int64_t, std::uint64_t> replayed(const std::filesystem::path& file) {
  Machine machine({}, {.threads = 1, .app = "arena"});
  machine.sim.replay(file);
  machine.steer = {5, true};
  std::map<std::int64_t, std::uint64_t> hashes;
  while (machine.sim.replaying()) {
    machine.match.tick({});
    EXPECT_TRUE(hashes.emplace(machine.tick(), machine.sim.state_hash()).second);
  }
  return hashes;
}

/// A host and a guest who both keep changing their input, so that the guest's last ticks are always mispredicted.
class Leaving : public testing::Test {
 protected:
  void play_for(tw::Duration duration) {
    for (const tw::Duration end = room.now + duration; room.now < end; room.turn())
      host.steer.push = guest.steer.push = static_cast<float>(host.tick() % 5);
  }

  std::uint64_t true_hash(std::int64_t tick) {
    host.match.leave();
    host.sim.seek(tick);
    return host.sim.state_hash();
  }

  tw::test::ScratchFolder folder;
  Room room;
  Machine& host = room.host({.players = 2});
  Machine& guest = room.join({.delay = 50ms, .loss = 0.05});
};

TEST_F(Leaving, AHostGivesOneMessageAndLeavesAWholeRecording) {
  guest.sim.record(folder / "match");
  play_for(3s);
  const std::int64_t last = host.tick();
  EXPECT_GT(guest.tick(), last);
  host.match.leave();
  host.frozen = true;
  ASSERT_TRUE(room.run_out());
  EXPECT_TRUE(guest.failed_as(Cause::host_left));
  EXPECT_EQ(guest.message(), "the host left the match after tick " + std::to_string(last));
  EXPECT_EQ(guest.sim.state_hash(), host.sim.state_hash());

  guest.sim.stop_recording();
  EXPECT_FALSE(tw::inspect_file(folder / "match").cut_short);
  const auto hashes = replayed(folder / "match");
  ASSERT_EQ(hashes.size(), last);
  for (const auto& [tick, hash] : hashes) EXPECT_EQ(hash, true_hash(tick)) << tick;
}

TEST_F(Leaving, AHostThatDiesIsFoundSilent) {
  play_for(2s);
  host.frozen = true;
  ASSERT_TRUE(room.run_out());
  EXPECT_TRUE(guest.failed_as(Cause::host_left));
  EXPECT_THAT(guest.message(), testing::HasSubstr("has not answered for 5 s"));
  EXPECT_EQ(guest.sim.state_hash(), true_hash(guest.tick()));
}

TEST_F(Leaving, ARecordingOfPartOfAMatchEndsOnAConfirmedTick) {
  play_for(2s);
  guest.sim.record(folder / "part");
  host.sim.record(folder / "host");
  play_for(2s);
  guest.sim.stop_recording();
  host.sim.stop_recording();
  const std::int64_t host_tick = host.tick();

  const auto hashes = replayed(folder / "part");
  ASSERT_GT(hashes.size(), 100);
  EXPECT_NEAR(static_cast<double>(hashes.rbegin()->first), static_cast<double>(guest.status().confirmed_tick), 1);
  for (const auto& [tick, hash] : hashes) EXPECT_EQ(hash, true_hash(tick)) << tick;
  EXPECT_THAT(*replayed(folder / "host").rbegin(), testing::Pair(host_tick, true_hash(host_tick)));
}

TEST_F(Leaving, APlayersLastCommandCountsAndItsInputIsReleased) {
  play_for(2s);
  guest.order();
  play_for(20ms);
  guest.match.leave();
  guest.frozen = true;
  play_for(1s);
  EXPECT_EQ(host.tally().orders, 1);
  EXPECT_EQ(host.tally().leaves, 1);
  EXPECT_FALSE(host.sim.resource<tw::net::Players>().contains(1));
  EXPECT_EQ(host.sim.resource<tw::net::Inputs<Steer>>()[1].push, 0);
}

TEST_F(Leaving, APlayerComesBackToItsOwnNumber) {
  Machine& named = room.join({.delay = 80ms}, {.identity = "key"});
  play_for(2s);
  guest.match.leave();
  play_for(1s);
  Machine& stranger = room.join();
  play_for(1s);
  room.join(guest);
  Machine& restarted = room.join({}, {.identity = "key"});  // While its old connection still stands.
  play_for(2s);

  EXPECT_EQ(guest.status().player, 1);
  EXPECT_EQ(restarted.status().player, 2);
  EXPECT_EQ(stranger.status().player, 3);
  EXPECT_TRUE(named.failed_as(Cause::dropped));
  EXPECT_THAT(guest.tally(), testing::FieldsAre(4, 2, 2, 0, 0, 0));
}

TEST_F(Leaving, AGuestCanGoOnAloneAndThenHost) {
  play_for(2s);
  host.match.leave();
  host.frozen = true;
  ASSERT_TRUE(room.run_out());
  guest.over = false;
  room.run_for(1s);
  EXPECT_EQ(guest.status().players, 1);
  EXPECT_TRUE(guest.sim.resource<tw::net::Players>().contains(1));

  room.host(guest);
  room.join(host, {.delay = 30ms}).frozen = false;
  play_for(2s);
  EXPECT_EQ(guest.status().player, 1);
  EXPECT_EQ(host.status().players, 2);
  EXPECT_GT(host.status().checked_tick, 250);
}

TEST_F(Leaving, SurvivorsKeepTheirNumbersUnderANewHost) {
  play_for(1s);
  Machine& second = room.join();
  Machine& third = room.join();
  play_for(2s);
  host.match.leave();
  host.frozen = true;
  ASSERT_TRUE(room.run_out());
  room.host(second, {.players = 3}).over = false;
  room.join(third);
  room.join(guest, {.delay = 30ms});
  room.run_for(1s);
  EXPECT_THAT((std::array{guest.status().player, second.status().player, third.status().player}),
              testing::ElementsAre(1, 2, 3));
  EXPECT_THAT(third.tally(), testing::FieldsAre(4, 0, 1, 0, 0, 0));
}

TEST_F(Leaving, ACommandThatNoTickHasTakenStaysOutOfTheNextConnection) {
  play_for(1s);
  guest.order();
  guest.match.leave();
  room.join(guest);
  play_for(1s);
  EXPECT_THAT(host.tally(), testing::FieldsAre(2, 1, 1, 0, 0, 0));
}

TEST(Ending, MayBeAskedForFromTheLog) {
  Room room;
  Machine& host = room.machines.emplace_back(tw::net::MatchOptions{.on_log = [&room](std::string_view log) {
    if (log.ends_with("left")) room.machines.front().match.leave();
  }});
  room.host(host);
  Machine& quitter = room.join();
  Machine& other = room.join();
  room.run_for(1s);
  quitter.match.leave();
  room.run_for(1s);
  EXPECT_EQ(host.status().phase, tw::net::Phase::alone);
  EXPECT_TRUE(other.failed_as(Cause::host_left));
}

TEST(Ending, ComesOnlyFromAConfirmedStop) {
  Room room;
  Machine& host = room.add();
  Machine& guest = room.add();
  for (Machine* machine : {&host, &guest}) {
    machine->sim.add_system("goal", [](const Ship&, const tw::Position& position, tw::Commands commands) {
      if (position.x > 10.5F) commands.stop();
    });
  }
  room.host(host, {.players = 2});
  room.join(guest, {.delay = 50ms});
  ASSERT_TRUE(room.run_until([&] {
    // The guest first predicts that the host's ship crosses the line, but the host stops short of it.
    host.steer.push = (host.tick() > 200 && host.place_of(0) < 10) || host.tick() >= 300 ? 1 : 0;
    return room.is_over();
  }));
  EXPECT_EQ(guest.message(), "");
  EXPECT_EQ(guest.tick(), 301);
  EXPECT_EQ(guest.sim.state_hash(), host.sim.state_hash());

  EXPECT_FALSE(guest.match.update(room.now + 1s));
  guest.match.leave();
  guest.match.update(room.now + 2s);
  EXPECT_GT(guest.tick(), 301);
}

TEST(Ending, OfOnePeerOnItsOwnLastTickLeavesTheRestPlaying) {
  Room room;
  Machine& host = room.host();
  Machine& guest = room.join(room.add({.last_tick = 100}), {.delay = 50ms});
  room.run_for(3s);
  EXPECT_EQ(guest.message(), "");
  EXPECT_EQ(guest.tick(), 100);
  EXPECT_EQ(guest.status().checked_tick, 100);
  EXPECT_EQ(host.tally().leaves, 1);

  room.join(guest);
  room.run_for(1s);
  EXPECT_THAT(guest.message(), testing::HasSubstr("past this peer's last"));
}

}  // namespace
}  // namespace arena
