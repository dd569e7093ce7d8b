#pragma once

#include <deque>

#include <tickwork/net/players.hpp>

#include "limits.hpp"

namespace tw::net::detail {

/// Who has which player's number, and the input that waits for its tick. It makes each tick's entries.
class Seats {
 public:
  explicit Seats(int count) : seats_(count) {}

  /// The seat that `identity` last had, or else a new one, if possible `wanted`, or else the one that has been empty
  /// for longest. None if all are taken. That identity must not hold one now.
  std::optional<int> take(const Digest& identity, std::optional<int> wanted);

  /// The holder has the state, and joins in the next tick that it can.
  void make_ready(int player) { seats_[player].ready = true; }

  /// Input that is waiting still counts, and the player leaves in the tick after that.
  void vacate(int player);

  /// Returns false, and forgets all that the player has waiting, if that is too much.
  bool add_input(TimedEntry input);

  bool is_playing(int player) const { return seats_[player].playing; }
  int ready_count() const;

  /// The entries of `tick`. `now` is for the rate of input. `before` is who was in as of the tick before, which after a
  /// load may be anyone.
  Entries confirm(std::int64_t tick, Duration now, const Players& before);

 private:
  struct Seat {
    std::optional<Digest> identity;  // Of its last holder.
    bool taken = false;
    bool returning = false;
    bool ready = false;
    bool playing = false;
    bool leaving = false;  // A former holder has yet to be seen off.
    std::uint64_t vacated = 0;
    std::deque<TimedEntry> waiting;
    std::size_t waiting_cost = 0;
    TokenBucket budget{input_rate};  // It outlasts a holder, or coming back would refill it.
  };

  static void take_input(Seat& seat, std::int64_t up_to, Duration now, Entries& entries);

  std::vector<Seat> seats_;
  std::uint64_t vacancies_ = 0;
};

}  // namespace tw::net::detail
