#pragma once

#include <deque>

#include <tickwork/net/players.hpp>

#include "limits.hpp"

namespace tw::net::detail {

/// Assigns player numbers, queues each player's input until its tick, and builds each tick's entries.
class PlayerSlots {
 public:
  explicit PlayerSlots(int count) : slots_(count) {}

  /// Claims a slot, and returns its player number, or nothing if all are taken. It prefers the slot that `identity`
  /// last had, then an unused one (`wanted` if possible), then the one that has been free for longest. `identity` must
  /// not hold a slot now.
  std::optional<int> claim(const Digest& identity, std::optional<int> wanted);

  /// The holder has loaded the state, and joins in the next tick that it can.
  void make_ready(int player) { slots_[player].ready = true; }

  /// Input that is waiting still counts, and the player leaves in the tick after that.
  void release(int player);

  /// Queues a player's input. If too much is waiting, it discards all of that player's input and returns false.
  bool add_input(TimedEntry input);

  bool is_playing(int player) const { return slots_[player].playing; }
  int ready_count() const;

  /// Returns the entries of `tick`. `now` is used to limit the rate of input. `before` is the set of players at the
  /// previous tick, which after a load may be anyone.
  Entries confirm(std::int64_t tick, Duration now, const Players& before);

 private:
  struct Slot {
    std::optional<Digest> identity;  // Of its last holder.
    bool taken = false;
    bool returning = false;
    bool ready = false;
    bool playing = false;
    bool leaving = false;  // The `left` entry of a former holder has yet to be sent.
    std::uint64_t released_at = 0;
    std::deque<TimedEntry> waiting;
    std::size_t waiting_cost = 0;
    TokenBucket budget{input_rate};  // Kept across holders, or rejoining would refill it.
  };

  static void take_input(Slot& slot, std::int64_t up_to, Duration now, Entries& entries);

  std::vector<Slot> slots_;
  std::uint64_t release_count_ = 0;
};

}  // namespace tw::net::detail
