#pragma once

#include "game.hpp"
#include "limits.hpp"

namespace tw::net::detail {

/// Turns what is posted on this machine into what its player sends.
class LocalPlayer {
 public:
  explicit LocalPlayer(Game& game) : game_(game) {}

  /// Takes in one tick's messages, and samples the controls. Returns whether the player did anything new.
  /// Throws for a message that is neither local input nor of a channel.
  bool read(const MessageList& posted);

  /// The held input that is not as it was last taken, and then the commands. Throws if one may not be sent.
  Entries take(int player);

  /// The same, for a connection: it also throws if they pass the rate that a player may send.
  Entries take_within_rate(int player, Duration now);

  /// Has `take` compare with what the world says that the player holds; with nothing.
  void compare_with_world(int player);
  void forget_taken() { taken_.clear(); }

  void drop_commands() { commands_.clear(); }

 private:
  void take_in(Message message);
  void hold(std::size_t channel, Bytes value);

  Game& game_;
  Input controls_;
  std::map<std::size_t, Bytes> held_;  // By channel.
  std::map<std::size_t, Bytes> taken_;
  Entries commands_;
  bool has_news_ = false;
  TokenBucket budget_{input_rate};
};

}  // namespace tw::net::detail
