// Who commands which army, and how a match goes on after a win.
#pragma once

#include <tickwork/net.hpp>

#include "skirmish/rules/army.hpp"

namespace skirmish {

/// A player's command. Once all have voted, there is a rematch if anyone wants one, and otherwise the match ends.
enum class Vote : std::uint8_t { rematch, finish };

/// A resource. Several players may share an army, and the computer commands one that has none.
struct Seats {
  struct Seat {
    std::optional<Side> side{};  ///< None for a player who is not in.
    std::optional<Vote> vote{};
  };

  std::array<Seat, tw::net::max_players> of{};

  auto count(Side side) const { return std::ranges::count(of, side, &Seat::side); }
};

/// What the program does for the local player.
struct Autopilot {
  bool gives_orders = false;
  std::optional<Vote> vote{};  ///< After a win.
};

/// Lets players send orders and votes.
void add_commands(tw::net::Match& match, tw::Simulation& sim, const Autopilot& autopilot);

}  // namespace skirmish
