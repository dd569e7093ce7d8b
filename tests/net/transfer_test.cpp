#include <gtest/gtest.h>
#include <future>

#include "net/arena.hpp"
#include "net/wiretap.hpp"
#include "support/waiting.hpp"

namespace arena {
namespace {

bool has_state(const Machine& machine) { return machine.status().phase != tw::net::Phase::connecting; }

TEST(Transfer, OfALargeStateTakesAsLongEachTimeOnAFakeNetwork) {
  const auto time_to_join = [] {
    Room room;
    Machine& host = room.add();
    for (int index = 0; index < 100'000; ++index) host.sim.spawn(tw::Position{static_cast<float>(index % 8), 0});
    host.match.host({}, tw::net::impair(room.network.listen(), {.delay = 10ms}, 1));
    const Machine& guest = room.join();
    const tw::Duration start = room.now;
    EXPECT_TRUE(room.run_until([&] { return has_state(guest); }));
    return room.now - start;
  };
  const tw::Duration first = time_to_join();
  EXPECT_LT(first, 100ms);
  EXPECT_EQ(time_to_join(), first);
}

TEST(Transfer, ThatWaitsForAJobStallsNoTick) {
  std::promise<void> release;
  const auto add_slow_job = [gate = release.get_future().share()](Machine& machine) -> Machine& {
    machine.sim.add_system("plan", [gate](const tw::Tick& tick, tw::Commands commands) {
      if (tick.number != 1) return;
      commands.start_due(100, [gate] {
        gate.wait();
        return Bonus{7};
      });
    });
    return machine;
  };
  std::vector<std::string> sent;
  Room room;
  Machine& host = add_slow_job(room.add({.last_tick = 150}));
  host.match.host({}, std::make_unique<Wiretap>(room.network.listen(), sent));  // The wrapper hides that time is fake.
  room.run_for(100ms);
  Machine& guest = room.join(add_slow_job(room.add()));
  room.run_for(1s);
  EXPECT_GT(host.tick(), 60);
  EXPECT_FALSE(has_state(guest));

  release.set_value();
  ASSERT_TRUE(tw::test::eventually([&] {
    for (Machine& machine : room.machines) machine.update(room.now);
    return has_state(guest) || guest.over;
  }));
  ASSERT_TRUE(room.run_out());
  EXPECT_EQ(guest.tally().points, 7) << guest.message();
  EXPECT_EQ(guest.sim.state_hash(), host.sim.state_hash());
}

}  // namespace
}  // namespace arena
