// The flock, with a predator and a score for each player. It runs only through a match, so `all()` leaves it out.
#pragma once

#include <tickwork/net.hpp>

#include "scenes/scenes.hpp"

namespace scenes {

extern const Scene hunt;

/// A published resource. A player who leaves keeps its score for when it returns.
struct Scores {
  struct Score {
    tw::Entity predator;
    std::uint32_t catches = 0;
  };

  std::array<Score, tw::net::max_players> of{};
};

/// A player's input. Each axis runs from -`full` to `full`.
struct Steer {
  static constexpr float full = 100;

  std::int8_t turn = 0;
  std::int8_t climb = 0;

  void describe_fields(tw::Fields& field) const {
    field("turn", turn).range(-full, full);
    field("climb", climb).range(-full, full);
  }
};

/// W, A, S and D, or a pad's left stick.
Steer steer_by_controls(const tw::Input& input);

/// A computer player that steers at random, and changes direction a few times a second.
class Bot {
 public:
  explicit Bot(std::uint64_t seed) : seed_(seed) {}

  /// Bots with one seed steer differently as different players.
  Steer steer(int player);

 private:
  std::uint64_t seed_;
  std::uint64_t calls_ = 0;
  Steer held_;
};

}  // namespace scenes
