// What systems know of the players of a match. All of it is the same on every peer.
#pragma once

#include <array>
#include <bit>
#include <cstdint>

#include <tickwork/runtime/detail/describe.hpp>

namespace tw::net {

class Match;

/// Players are numbered from 0 up to, but not including, this.
inline constexpr int max_players = 16;

/// An event: the player is in the match from this tick on.
struct Joined {
  int player = 0;
  bool returning = false;  ///< Whether this is the player who last had this number in the match.

  void describe_fields(Fields& field) const { field("player", player).range(0, max_players - 1); }
};

/// An event: the player is out of the match from this tick on. No tick has both `Joined` and `Left` for one player.
struct Left {
  int player = 0;

  void describe_fields(Fields& field) const { field("player", player).range(0, max_players - 1); }
};

/// An event: a player's command, or a change of its held input. Events come in player order, and each player's events
/// come in the order in which they were made.
template <class T>
struct From {
  int player = 0;
  T value{};

  void describe_fields(Fields& field) const { field("player", player).range(0, max_players - 1); }
};

/// A resource, also published in snapshots: the set of players who are in the match.
class Players {
 public:
  bool contains(int player) const { return player >= 0 && player < max_players && (bits_ >> player & 1) != 0; }
  int size() const { return std::popcount(bits_); }

  void describe_fields(Fields& field) const { field("bits", bits_); }

 private:
  friend Match;
  std::uint16_t bits_ = 0;
};

/// A resource: each player's held input. It is `T{}` for a player who is not in the match, and for a number out of
/// range.
template <class T>
class Inputs {
 public:
  const T& operator[](int player) const { return held_[player >= 0 && player < max_players ? player : max_players]; }

  void describe_fields(Fields& field) const { field("held", held_); }

 private:
  friend Match;
  std::array<T, max_players + 1> held_{};
};

}  // namespace tw::net
