#pragma once

#include <algorithm>
#include <bit>
#include <map>

#include "game.hpp"
#include "limits.hpp"

namespace tw::net::detail {

/// The hashes of recent ticks, with the states that were hashed, for diagnosing a desync.
///
/// A larger world is hashed less often. The intervals are powers of two, so machines that choose different ones still
/// have ticks in common.
class HashLog {
 public:
  struct Hashed {
    StateHashes hashes;
    Checkpoint state;
  };

  explicit HashLog(Game& game) : game_(game) {}

  /// The first tick after this one that should be hashed.
  std::int64_t next_after(std::int64_t tick) const {
    const std::int64_t interval = game_.options.hash_interval > 0 ? game_.options.hash_interval : interval_;
    return (tick / interval + 1) * interval;
  }

  bool is_due() const { return next_after(game_.present() - 1) == game_.present(); }

  /// Hashes the current tick.
  const Hashed& add() {
    Hashed hashed{game_.replica.hashes(), game_.replica.checkpoint()};
    interval_ =
        static_cast<std::int64_t>(std::min(std::bit_ceil(1 + hashed.hashes.bytes / bytes_per_tick), max_interval));
    erase_up_to(game_.present() - span);
    return by_tick_.insert_or_assign(game_.present(), std::move(hashed)).first->second;
  }

  const Hashed* find(std::int64_t tick) const {
    const auto found = by_tick_.find(tick);
    return found == by_tick_.end() ? nullptr : &found->second;
  }

  void erase_up_to(std::int64_t tick) { by_tick_.erase(by_tick_.begin(), by_tick_.upper_bound(tick)); }
  void erase_from(std::int64_t tick) { by_tick_.erase(by_tick_.lower_bound(tick), by_tick_.end()); }

 private:
  static constexpr std::size_t bytes_per_tick = 256 * kib;
  static constexpr std::size_t max_interval = 64;
  static constexpr std::int64_t span = 240;  // In ticks: long enough for a report to come back.
  static_assert(span > max_ticks_ahead);

  Game& game_;
  std::int64_t interval_ = 1;
  std::map<std::int64_t, Hashed> by_tick_;
};

}  // namespace tw::net::detail
