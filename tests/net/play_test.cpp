#include <gmock/gmock.h>

#include "net/arena.hpp"
#include "support/errors.hpp"

namespace arena {
namespace {

/// The tick in which a machine's own world first shows that `player` has moved.
std::int64_t first_move(Room& room, Machine& machine, int player) {
  EXPECT_TRUE(room.run_until([&] { return machine.place_of(player) != 0; }));
  return machine.tick();
}

TEST(Play, WaitsForItsPlayersAndHasThemJoinInTickOne) {
  Room room;
  Machine& host = room.host({.players = 3});
  Machine& first = room.join({.delay = 20ms});
  room.join({}, {.spectate = true});
  room.run_for(20s);
  EXPECT_EQ(host.tick() + first.tick(), 0);
  EXPECT_EQ(host.status().players, 2);
  EXPECT_EQ(first.status().phase, tw::net::Phase::waiting);

  Machine& second = room.join();
  ASSERT_TRUE(room.run_until([&] { return host.tick() > 0; }));
  for (const int player : {0, 1, 2})
    EXPECT_THAT(host.sim.input_of(1)[player == 0 ? 0 : player + 1].as<tw::net::Joined>(),
                testing::Optional(testing::FieldsAre(player, false)));
  EXPECT_EQ(first.status().player, 1);
  EXPECT_EQ(second.status().player, 2);
}

TEST(Play, ShowsOwnInputAtOnceAndNeverRollsBackForIt) {
  Room room;
  Machine& host = room.host({.players = 2});
  Machine& guest = room.join({.delay = 40ms});
  room.run_for(5s);
  const std::int64_t pressed = guest.tick();
  const std::int64_t rollbacks = guest.status().network.rollbacks;
  guest.sim.post(tw::ButtonEvent{tw::Key::d, true});
  EXPECT_EQ(first_move(room, guest, 1), pressed + 1);
  EXPECT_EQ(first_move(room, host, 1), pressed + 1);
  room.run_for(1s);
  EXPECT_EQ(guest.status().network.rollbacks, rollbacks);

  host.steer.push = 1;
  room.run_for(1s);
  EXPECT_EQ(guest.status().network.rollbacks, rollbacks + 1);
  EXPECT_NEAR(guest.status().network.rollback_depth, 6, 1);
  EXPECT_NEAR(tw::to_seconds(guest.status().network.ping), 0.088, 0.008);
}

TEST(Play, DelaysInputAsAsked) {
  Room room;
  Machine& host = room.host(room.add({.input_delay = 2}), {.players = 2});
  Machine& guest = room.join(room.add({.input_delay = 3}), {.delay = 40ms});
  room.run_for(5s);
  for (const auto& [machine, player, delay] : {std::tuple(&host, 0, 2), std::tuple(&guest, 1, 3)}) {
    const std::int64_t pressed = machine->tick();
    machine->steer.push = 1;
    EXPECT_EQ(first_move(room, *machine, player), pressed + 1 + delay);
  }
}

TEST(Play, InLockstepRunsOnlyConfirmedTicksAndNeedsNoHistory) {
  const tw::SimulationOptions plain{.threads = 1, .app = "arena"};
  Room room;
  Machine& host = room.host(room.add({.last_tick = 300}, plain), {.players = 2});
  Machine& guest = room.join(room.add({.prediction = 0}, plain), {.delay = 50ms, .loss = 0.05});
  ASSERT_TRUE(room.run_until([&] {
    host.steer.push = guest.steer.push = static_cast<float>(host.tick() % 7);
    EXPECT_LE(guest.tick(), guest.status().confirmed_tick);
    return room.is_over();
  }));
  EXPECT_EQ(guest.sim.state_hash(), host.sim.state_hash());
  EXPECT_GT(host.place_of(1), 500);
  EXPECT_EQ(guest.status().network.rollbacks, 0);
  EXPECT_GE(guest.status().network.input_delay, 6);
}

TEST(Play, PredictsNoFartherThanAllowedAndDelaysInputForTheRest) {
  Room room;
  Machine& host = room.host({.players = 2});
  Machine& guest = room.join(room.add({.prediction = 5}), {.delay = 200ms});
  room.run_for(6s);
  const std::int64_t before = guest.tick();
  for (int turn = 0; turn < 500; ++turn, room.turn()) host.steer.push = static_cast<float>(turn);
  EXPECT_NEAR(static_cast<double>(guest.tick() - before), 120, 1);
  EXPECT_THAT(guest.status().network.max_rollback_depth, testing::AllOf(testing::Ge(4), testing::Le(5)));
  EXPECT_NEAR(guest.status().network.input_delay, 21, 2);
}

TEST(Play, SaysThatPredictionNeedsHistory) {
  Room room;
  room.host();
  room.join(room.add({}, {.threads = 1, .app = "arena"}));
  EXPECT_THAT([&] { room.run_for(1s); }, tw::test::fails_with("prediction needs history"));
}

TEST(Play, RollsBackWithABudgetThatTheWorldOutgrows) {
  Room room;
  Machine& host = room.add({.last_tick = 200});
  Machine& guest = room.add({}, {.threads = 1, .history = true, .history_budget = 100'000, .app = "arena"});
  for (Machine* machine : {&host, &guest}) {
    machine->sim.add_system("swell", [](tw::Commands commands) {
      for (int i = 0; i < 40; ++i) commands.spawn(tw::Position{}, Shot{});
    });
    machine->sim.add_system("sink", [](tw::Position& position, tw::With<Shot>) { position.y -= 1; });
  }
  room.host(host, {.players = 2});
  room.join(guest, {.delay = 50ms});
  ASSERT_TRUE(room.run_until([&] {
    host.steer.push = static_cast<float>(host.tick() % 3);
    EXPECT_LT(guest.sim.history_bytes(), 1'000'000);
    return room.is_over();
  }));
  EXPECT_GT(guest.status().network.rollbacks, 150);
  EXPECT_EQ(guest.sim.state_hash(), host.sim.state_hash());
}

TEST(Play, IsStalledByNoSilentOrSlowPlayer) {
  Room room;
  Machine& host = room.host({.players = 4});
  Machine& good = room.join({.delay = 30ms});
  Machine& silent = room.join({.delay = 30ms});
  Machine& slow = room.join({.delay = 30ms});
  room.run_for(4s);
  silent.frozen = true;
  const std::int64_t host_before = host.tick();
  const std::int64_t good_before = good.tick();
  for (int turn = 0; turn < 1500; ++turn, room.turn()) slow.frozen = turn % 200 != 0;
  EXPECT_NEAR(static_cast<double>(host.tick() - host_before), 360, 1);
  EXPECT_NEAR(static_cast<double>(good.tick() - good_before), 360, 1);
  EXPECT_EQ(good.status().players, 3);
  EXPECT_THAT(room.log, testing::HasSubstr("player 2 was dropped: it was silent for 5 s"));
}

TEST(Play, DeliversEachCommandOnceAndInOrderThroughLossAndAPartition) {
  Room room;
  Machine& host = room.host({.players = 2});
  Machine& guest = room.join({.delay = 60ms, .jitter = 80ms, .loss = 0.3, .duplication = 0.3});
  for (int turn = 0; turn < 1500; ++turn, room.turn()) {
    guest.conditions.partitioned = turn > 700 && turn < 1100;
    if (turn % 5 == 0) guest.order(turn % 250 == 0 ? 4000 : 1);
  }
  room.run_for(5s);
  EXPECT_EQ(host.tally().orders, 300);
  EXPECT_EQ(guest.tally().orders, 300);
  EXPECT_EQ(host.tally().disorders, 0);
  EXPECT_NEAR(guest.status().network.loss, 0.3, 0.1);
}

TEST(Play, KeepsLocalInputOutOfTheState) {
  const auto final_hash = [](bool fidgets) {
    Room room;
    Machine& host = room.host(room.add({.last_tick = 60}), {.players = 2});
    Machine& guest = room.join();
    room.run_until([&] {
      for (Machine* machine : {&host, &guest}) {
        if (!fidgets) break;
        machine->sim.post(tw::MouseEvent{{3, 4}, {1, 1}});
        machine->sim.post(tw::ButtonEvent{tw::Key::escape, host.tick() % 2 == 0});
      }
      return room.is_over();
    });
    EXPECT_EQ(guest.tick(), 60);
    return guest.sim.state_hash();
  };
  EXPECT_EQ(final_hash(true), final_hash(false));
}

TEST(Play, IsNotUpsetByAKeyThatWasHeldBeforeTheMatch) {
  Room room;
  Machine& host = room.add();
  Machine& guest = room.add();
  for (const auto& [machine, key] : {std::pair(&host, tw::Key::enter), std::pair(&guest, tw::Key::space)}) {
    machine->sim.post(tw::ButtonEvent{key, true});
    machine->sim.step();
  }
  room.host(host, {.players = 2});
  room.join(guest, {.delay = 30ms});
  room.run_for(1s);
  EXPECT_EQ(guest.message(), "");
  EXPECT_GT(guest.status().checked_tick, 20);
}

TEST(Play, SendsANoticeWhenPredictedOrWhenConfirmed) {
  Room room;
  Machine& host = room.host(room.add({.last_tick = 400}), {.players = 2});
  Machine& guest = room.add();
  guest.match.hold_until_confirmed<Medal>();
  room.join(guest, {.delay = 50ms});

  std::map<std::int64_t, int> bangs;  // Counts by tick, minus the withdrawals.
  std::vector<std::int64_t> medals;
  int early = 0;
  int withdrawn = 0;
  ASSERT_TRUE(room.run_until([&] {
    host.steer.fire = host.tick() % 30 < 3;
    guest.sim.notices().drain_events(INT64_MAX, [&](const tw::NoticeEvent& event) {
      const bool is_early = event.tick > guest.status().confirmed_tick;
      if (event.message.as<Medal>()) {
        EXPECT_FALSE(is_early || event.withdrawn);
        medals.push_back(event.tick);
        return;
      }
      bangs[event.tick] += event.withdrawn ? -1 : 1;
      if (bangs[event.tick] == 0) bangs.erase(event.tick);
      early += is_early ? 1 : 0;
      withdrawn += event.withdrawn ? 1 : 0;
    });
    return room.is_over();
  }));

  std::vector<std::int64_t> truth;
  host.sim.notices().drain_events(INT64_MAX, [&](const tw::NoticeEvent& event) {
    if (event.message.as<Medal>()) truth.push_back(event.tick);
  });
  EXPECT_GT(truth.size(), 30);
  EXPECT_EQ(medals, truth);
  EXPECT_EQ(bangs.size(), truth.size());
  for (const std::int64_t tick : truth) EXPECT_EQ(bangs[tick], 1);
  EXPECT_GT(early, 10);
  EXPECT_GT(withdrawn, 10);
}

TEST(Play, EasesACorrectionOutOnScreen) {
  const auto longest_step = [](tw::Duration smoothing) {
    Room room;
    Machine& host = room.host({.players = 2});
    Machine& guest = room.join(room.add({.smoothing = smoothing}), {.delay = 50ms});
    room.run_for(4s);
    tw::Entity ship;
    guest.sim.each([&](tw::Entity entity, const Ship& each) { ship = each.player == 0 ? entity : ship; });

    tw::Locator locator;
    float shown = 0;
    float longest = 0;
    for (const std::int64_t end = guest.tick() + 60; guest.tick() < end; room.turn()) {
      const float next = locator.get<tw::Position>(*guest.match.publish(), ship)->x;
      longest = std::max(longest, next - std::exchange(shown, next));
      host.steer.push = guest.tick() > end - 55 ? 1 : 0;
    }
    EXPECT_EQ(locator.get<tw::Position>(*guest.match.publish(), ship)->x, guest.place_of(0));
    return longest;
  };
  EXPECT_GE(longest_step({}), 7);
  EXPECT_LT(longest_step(300ms), 2.5);
}

TEST(Play, SendsLittleWhateverTheSizeOfTheWorld) {
  const auto bytes_per_second = [](std::size_t rocks) {
    Room room;
    Machine& host = room.add();
    host.sim.spawn_many(rocks, [](std::size_t i) { return tw::Position(static_cast<float>(i), 0); });
    room.host(host, {.players = 2});
    Machine& guest = room.join({.delay = 50ms, .loss = 0.05});
    EXPECT_TRUE(room.run_until([&] { return guest.tick() > 60; }));
    const std::uint64_t before = guest.status().network.bytes_sent;
    for (int turn = 0; turn < 1000; ++turn, room.turn()) guest.steer.push = static_cast<float>(turn);
    EXPECT_EQ(guest.sim.size(), rocks + 2);
    return static_cast<double>(guest.status().network.bytes_sent - before) / 4;
  };
  const double small = bytes_per_second(0);
  EXPECT_LT(small, 2600);
  EXPECT_NEAR(bytes_per_second(30'000), small, 100);
}

TEST(Play, SurvivesASystemThatThrowsOnlyInAMisprediction) {
  Room room;
  Machine& host = room.add({.last_tick = 500});
  Machine& guest = room.add();
  for (Machine* machine : {&host, &guest}) {
    machine->sim.add_system("cliff", [](const Ship&, const tw::Position& position) {
      if (position.x > 10.5F) throw std::runtime_error("over the edge");
    });
  }
  room.host(host, {.players = 2});
  room.join(guest, {.delay = 50ms});
  ASSERT_TRUE(room.run_until([&] {
    host.steer.push = host.tick() > 300 && host.place_of(0) < 10 ? 1 : 0;
    return room.is_over();
  }));
  EXPECT_EQ(guest.message(), "");
  EXPECT_EQ(guest.place_of(0), 10);
  EXPECT_EQ(guest.sim.state_hash(), host.sim.state_hash());
}

TEST(Play, WarnsOfAJobWithNoDueTick) {
  std::string warnings;
  Room room;
  Machine& host = room.add({}, {.threads = 1, .on_warning = [&](std::string_view text) { warnings += text; }});
  host.sim.add_system("ponder", [](tw::Commands commands) { commands.start([] { return Bonus{1}; }); }, {.every = 2});
  room.host(host);
  room.run_for(50ms);
  EXPECT_THAT(warnings, testing::AllOf(testing::HasSubstr("'ponder'"), testing::HasSubstr("start_due")));
}

}  // namespace
}  // namespace arena
