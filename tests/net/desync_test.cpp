#include <gmock/gmock.h>

#include "net/arena.hpp"
#include "support/scratch_folder.hpp"

namespace arena {
namespace {

struct Wind {
  int force = 0;
};

/// Adds a machine whose game diverges from the others' in tick `gust`, or never if that is -1.
Machine& add_windy(Room& room, const tw::net::MatchOptions& options, std::int64_t gust, std::size_t rocks = 0) {
  Machine& machine = room.add(options);
  machine.sim.spawn(Wind{});
  machine.sim.spawn_many(rocks, [](std::size_t i) { return tw::Position(static_cast<float>(i), 0); });
  machine.sim.add_system("blow",
                         [gust](const tw::Tick& tick, Wind& wind) { wind.force += tick.number == gust ? 1 : 0; });
  return machine;
}

TEST(Desync, NamesTheTickAndTheComponentAndSavesBothStates) {
  const tw::test::ScratchFolder folder;
  Room room;
  Machine& host = room.host(add_windy(room, {}, -1), {.players = 3});
  Machine& good = room.join(add_windy(room, {}, -1), {.delay = 20ms});
  Machine& odd = room.join(add_windy(room, {.desync_folder = folder / "new"}, 123), {.delay = 200ms, .loss = 0.1});
  ASSERT_TRUE(room.run_until([&] {
    host.steer.push = static_cast<float>(host.tick() % 3);
    return odd.over;
  }));
  EXPECT_TRUE(odd.failed_as(Cause::desync));
  EXPECT_THAT(odd.message(), testing::HasSubstr("tick 123 differs from the host's in arena::Wind, and tick 122 was"));
  EXPECT_THAT(room.log, testing::HasSubstr("player 2 reports a desync in tick 123, in arena::Wind\n"));

  for (const auto& [file, force] :
       {std::pair("desync-123-player-2.tw", 1), std::pair("desync-123-player-2-host.tw", 0)}) {
    EXPECT_THAT(odd.message(), testing::HasSubstr(file));
    odd.sim.load(folder / "new" / file);
    EXPECT_EQ(odd.tick(), 123);
    int found = -1;
    odd.sim.each([&](const Wind& wind) { found = wind.force; });
    EXPECT_EQ(found, force);
  }

  room.run_for(2s);
  EXPECT_EQ(good.status().players, 2);
  EXPECT_GT(good.status().checked_tick, 240);
}

TEST(Desync, IsNamedByAPeerThatIsCatchingUp) {
  const tw::test::ScratchFolder folder;
  Room room;
  Machine& host = room.host(add_windy(room, {}, -1), {.players = 2});
  Machine& odd = room.join(add_windy(room, {.desync_folder = folder.path()}, 60));
  ASSERT_TRUE(room.run_until([&] {
    odd.frozen = host.tick() > 40 && host.tick() < 100;
    return odd.over;
  }));
  EXPECT_THAT(odd.message(), testing::HasSubstr("tick 60 differs from the host's in arena::Wind, and tick 59 was"));
}

TEST(Desync, IsNotRaisedByTheStaleHashOfAMispredictedTick) {
  const tw::test::ScratchFolder folder;
  Room room;
  Machine& host = room.add({.last_tick = 120, .hash_interval = 1});
  Machine& guest = room.add({.desync_folder = folder.path()});
  for (Machine* machine : {&host, &guest}) {
    // The world is suddenly large, so the guest hashes fewer of the ticks that it runs again.
    machine->sim.add_system("avalanche", [](tw::Events<tw::net::From<Order>> orders, tw::World& world) {
      world.spawn_many(orders.size() * 30'000, [](std::size_t) { return tw::Position{}; });
    });
  }
  room.host(host, {.players = 2});
  room.join(guest, {.delay = 50ms});
  ASSERT_TRUE(room.run_until([&] { return host.tick() == 100; }));
  host.order();
  ASSERT_TRUE(room.run_out());
  EXPECT_EQ(guest.message(), "");
  EXPECT_GT(guest.status().network.rollback_depth, 4);
}

TEST(Desync, OfALargeWorldIsFoundAtTheNextHashedTick) {
  const tw::test::ScratchFolder folder;
  Room room;
  room.host(add_windy(room, {}, -1, 45'000), {.players = 2});
  Machine& odd = room.join(add_windy(room, {.desync_folder = folder.path()}, 41));
  ASSERT_TRUE(room.run_until([&] { return odd.over; }));
  EXPECT_THAT(odd.message(), testing::HasSubstr("tick 44 differs from the host's in arena::Wind, and tick 40 was"));
}

TEST(Desync, InTheLastTickIsNamedEvenWithNowhereToSave) {
  const tw::test::ScratchFolder folder;
  Room room;
  room.host(add_windy(room, {.last_tick = 61, .hash_interval = 16}, -1), {.players = 2});
  Machine& odd =
      room.join(add_windy(room, {.hash_interval = 16, .desync_folder = folder.write("file", "")}, 61), {.delay = 50ms});
  ASSERT_TRUE(room.run_out());
  EXPECT_THAT(odd.message(), testing::AllOf(testing::HasSubstr("tick 61 differs from the host's in arena::Wind"),
                                            testing::HasSubstr("cannot be written")));
}

TEST(Desync, ComesOfAChangeBetweenTicks) {
  const tw::test::ScratchFolder folder;
  Room room;
  room.host({.players = 2});
  Machine& guest = room.join(room.add({.prediction = 0, .desync_folder = folder.path()}));
  room.run_for(1s);
  guest.sim.resource<Tally>().points = 1000;
  room.run_for(1s);
  EXPECT_THAT(guest.message(), testing::HasSubstr("in arena::Tally"));
}

}  // namespace
}  // namespace arena
