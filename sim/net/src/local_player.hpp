#pragma once

#include <deque>

#include "game.hpp"
#include "limits.hpp"

namespace tw::net::detail {

/// Turns what is posted on this machine into what its player sends.
class LocalPlayer {
 public:
  explicit LocalPlayer(Game& game) : game_(game) {}

  /// Reads one tick's messages, and samples the controls. Returns whether the player did anything new. Throws for a
  /// message that is neither local input nor of a channel's type.
  bool read(const MessageList& posted);

  /// Takes in what the bots decide for the next tick.
  void ask_bots(int player);

  /// At the end of a session: keeps up with the controls, and drops all commands that have not been taken.
  void read_without_commands(const MessageList& posted);

  /// Returns the held input that has changed since it was last taken, and then the commands. Throws if one may not be
  /// sent.
  Entries take(int player) {
    return take_while(player, [](const Entry&) { return true; });
  }

  /// As `take`, after asking the bots, but only as much as the player's rate limit allows. The rest stays queued.
  Entries take_within_rate(int player, Duration now);

  /// Makes `take` compare held input with what the world says that the player holds.
  void compare_with_world(int player);

  /// Makes the next `take` return all held input, whether or not it has changed.
  void forget_taken() { taken_.clear(); }

  void drop_commands();

 private:
  Entries take_while(int player, const std::function<bool(const Entry&)>& may_take);
  void update_controls(const MessageList& posted);
  bool route_to_channel(Message message);
  void hold(std::size_t channel, Bytes value);

  Game& game_;
  Input controls_;
  std::map<std::size_t, Bytes> held_;  // By channel.
  std::map<std::size_t, Bytes> taken_;
  std::deque<Entry> commands_;
  std::size_t commands_cost_ = 0;
  bool changed_ = false;
  TokenBucket budget_{input_rate};
};

}  // namespace tw::net::detail
