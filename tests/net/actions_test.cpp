#include <gmock/gmock.h>

#include <random>

#include "net/arena.hpp"
#include "support/errors.hpp"

namespace arena {
namespace {

constexpr tw::Action leap{"leap"};

struct Leaps {
  std::array<int, 3> by_player{};
};

tw::Bindings add_leaping(Machine& machine, tw::Key key) {
  tw::Bindings bindings;
  bindings.bind(leap, {key});
  machine.match.add_actions(bindings);
  machine.sim.add_resource(Leaps{});
  machine.sim.add_system("leap", [](tw::Res<const tw::net::Inputs<tw::Actions>> players, tw::Res<Leaps> leaps) {
    for (int player = 0; player < 3; ++player) leaps->by_player[player] += (*players)[player].press_count(leap);
  });
  return bindings;
}

TEST(Actions, ReachEveryPeerOnceThroughLossRollbacksAndRebinding) {
  Room room;
  const std::array machines{&room.add(), &room.add(), &room.add({.prediction = 0})};
  std::array keys{tw::Key::h, tw::Key::j, tw::Key::k};
  std::array<tw::Bindings, 3> bindings;
  for (int player = 0; player < 3; ++player) bindings[player] = add_leaping(*machines[player], keys[player]);
  room.host(*machines[0], {.players = 3});
  for (const int player : {1, 2}) {
    room.join(*machines[player], {.delay = 40ms, .jitter = 30ms, .loss = 0.1});
    room.run_for(3s);
  }

  std::mt19937 random(1);
  std::array<int, 3> pressed{};
  std::array<bool, 3> held{};
  for (int turn = 0; turn < 1500; ++turn) {  // Four turns to a tick.
    const std::size_t player = random() % 3;
    held[player] = !held[player];
    pressed[player] += held[player] ? 1 : 0;
    machines[player]->sim.post(tw::ButtonEvent{keys[player], held[player]});
    if (turn % 200 == 0 && !held[player]) {
      room.run_for(50ms);
      keys[player] = static_cast<tw::Key>(static_cast<int>(keys[player]) + 1);
      bindings[player].bind(leap, {keys[player]});
    }
    room.turn();
  }
  room.run_for(3s);
  EXPECT_GT(machines[1]->status().network.rollbacks, 50);
  for (Machine* machine : machines) {
    EXPECT_EQ(machine->message(), "");
    EXPECT_EQ(machine->sim.resource<Leaps>().by_player, pressed);
  }
}

TEST(Actions, OfAPlayerWhoLeavesComeToRestAndWorkAlone) {
  Room room;
  Machine& host = room.add();
  Machine& guest = room.add();
  for (Machine* machine : {&host, &guest}) add_leaping(*machine, tw::Key::h);
  room.host(host, {.players = 2});
  room.join(guest);
  room.run_for(1s);
  guest.sim.post(tw::ButtonEvent{tw::Key::h, true});
  room.run_for(1s);
  const auto is_held = [](Machine& machine) {
    return machine.sim.resource<tw::net::Inputs<tw::Actions>>()[1].held(leap);
  };
  EXPECT_TRUE(is_held(host) && is_held(guest));
  guest.sim.post(tw::ButtonEvent{tw::Key::h, false});
  guest.match.leave();
  room.run_for(1s);
  EXPECT_FALSE(is_held(host) || is_held(guest));
}

TEST(Actions, OfTheSimulationAloneAreRefusedByAMatch) {
  Room room;
  Machine& host = room.add();
  host.sim.add_actions({});
  EXPECT_THAT([&] { room.host(host); }, tw::test::fails_with("the match's add_actions"));
}

}  // namespace
}  // namespace arena
