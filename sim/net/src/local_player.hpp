#pragma once

#include <deque>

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

  /// At the end of a session: keeps up with the controls, and drops all commands that have not been taken.
  void read_without_commands(const MessageList& posted);

  /// The held input that is not as it was last taken, and then the commands. Throws if one may not be sent.
  Entries take(int player) {
    return take_while(player, [](const Entry&) { return true; });
  }

  /// The same for a connection, as far as the rate that a player may send allows. The rest waits.
  Entries take_within_rate(int player, Duration now);

  /// Has `take` compare with what the world says that the player holds; with nothing.
  void compare_with_world(int player);
  void forget_taken() { taken_.clear(); }

  void drop_commands();

 private:
  Entries take_while(int player, const std::function<bool(const Entry&)>& may_take);
  void follow_controls(const MessageList& posted);
  bool take_in(Message message);
  void hold(std::size_t channel, Bytes value);

  Game& game_;
  Input controls_;
  std::map<std::size_t, Bytes> held_;  // By channel.
  std::map<std::size_t, Bytes> taken_;
  std::deque<Entry> commands_;
  std::size_t commands_cost_ = 0;
  bool has_news_ = false;
  TokenBucket budget_{input_rate};
};

}  // namespace tw::net::detail
