#include <gmock/gmock.h>

#include "net/arena.hpp"

namespace arena {
namespace {

/// The speeds that a guest asks for, and how far it is ahead of the host, over some time.
struct PaceTrace {
  PaceTrace(Room& room, Machine& host, Machine& guest, tw::Duration duration) {
    for (const tw::Duration end = room.now + duration; room.now < end; room.turn()) {
      const double speed = guest.match.poll_pace(std::chrono::round<tw::Duration>(room.now * guest.clock_speed))
                               .value_or(tw::Pace{0})
                               .speed;
      slowest = std::min(slowest, speed);
      fastest = std::max(fastest, speed);
      least_lead = std::min(least_lead, guest.tick() - host.tick());
      most_lead = std::max(most_lead, guest.tick() - host.tick());
    }
  }

  double slowest = 8;
  double fastest = 0;
  std::int64_t least_lead = INT64_MAX;
  std::int64_t most_lead = INT64_MIN;
};

TEST(Clocks, StayTogetherThoughOneRunsFastOrSlow) {
  for (const double speed : {0.99, 1.01}) {
    Room room;
    Machine& host = room.host({.players = 2});
    Machine& guest = room.join({.delay = 40ms, .jitter = 5ms});
    guest.clock_speed = speed;
    room.run_for(5s);
    const PaceTrace trace(room, host, guest, 20s);
    EXPECT_GE(trace.least_lead, 2);
    EXPECT_LE(trace.most_lead, 5);
    EXPECT_NEAR(trace.slowest, 1 / speed, 0.01);
    EXPECT_NEAR(trace.fastest, 1 / speed, 0.01);
  }
}

TEST(Clocks, FollowAChangeOfPingBySmallChangesOfPace) {
  Room room;
  Machine& host = room.host({.players = 2});
  Machine& guest = room.join(room.add({.prediction = 20}), {.delay = 20ms});
  room.run_for(5s);
  for (const auto& [delay, lead] : {std::pair(55ms, 4), std::pair(20ms, 2)}) {
    guest.conditions.delay = delay;
    const PaceTrace change(room, host, guest, 5s);
    EXPECT_GE(change.slowest, 0.95);
    EXPECT_LE(change.fastest, 1.05);
    EXPECT_NEAR(static_cast<double>(PaceTrace(room, host, guest, 1s).least_lead), lead, 1);
  }
}

TEST(Clocks, ComeTogetherAgainAfterAHitchOfEither) {
  Room room;
  Machine& host = room.host({.players = 2});
  Machine& guest = room.join({.delay = 40ms});
  room.run_for(5s);
  for (Machine* stopped : {&guest, &host}) {
    stopped->frozen = true;
    room.run_for(2s);
    stopped->frozen = false;
    room.run_for(4s);
    const PaceTrace trace(room, host, guest, 1s);
    EXPECT_GE(trace.least_lead, 2);
    EXPECT_LE(trace.most_lead, 5);
    EXPECT_EQ(guest.status().network.input_delay, 0);
  }
}

TEST(Clocks, HaveNearlyAllInputInTimeOnABadNetwork) {
  Room room;
  room.host({.players = 2});
  Machine& guest = room.join(room.add({.prediction = 30}), {.delay = 60ms, .jitter = 30ms, .loss = 0.1});
  room.run_for(8s);
  // Only its own late input can make it roll back.
  const std::int64_t before = guest.status().network.rollbacks;
  for (int turn = 0; turn < 2500; ++turn, room.turn()) guest.steer.push = static_cast<float>(turn);
  EXPECT_LT(guest.status().network.rollbacks - before, 12);
}

TEST(Clocks, TakeTheHostsRate) {
  for (const double rate : {5.0, 500.0}) {
    Room room;
    Machine& host = room.host(room.add({}, {.tick_rate = rate, .threads = 1, .app = "arena"}), {.players = 2});
    Machine& guest = room.join({.delay = 10ms});
    room.run_for(3s);
    const std::int64_t before = guest.tick();
    guest.order();
    room.run_for(2s);
    EXPECT_NEAR(static_cast<double>(guest.tick() - before), 2 * rate, 1 + rate / 100);
    EXPECT_EQ(host.tally().orders, 1);
  }
}

}  // namespace
}  // namespace arena
