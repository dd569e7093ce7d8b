#pragma once

#include <deque>

#include <tickwork/runtime/network_status.hpp>

#include "hash_log.hpp"

namespace tw::net::detail {

/// Client-side prediction and rollback. Runs a peer's world on the ticks that the host has confirmed, and on predicted
/// ticks after those.
///
/// A tick's entries are changes, and the prediction is that no other player changes anything. So a predicted tick has
/// only the local player's entries.
class Predictor {
 public:
  /// A confirmed tick whose hash is not the host's.
  struct Mismatch {
    std::int64_t tick;
    HashLog::Hashed own;
  };

  /// For a world that will start from `tick`. Rollbacks are counted in `stats`.
  Predictor(Game& game, std::int64_t tick, int prediction, NetworkStatus& stats);

  /// These take the host's records in order: the entries of its next tick, then that tick's confirmation, and then its
  /// hash. They may throw a `Violation`.
  void add_entry(Entry entry);
  void add_tick();
  void add_hash(std::uint32_t hash) { host_hashes_[confirmed()] = hash; }

  /// Notes local input that has been sent to the host, so that predicted ticks include it.
  void expect(TimedEntry input);

  /// Call it once the world has been loaded.
  void start();

  /// Runs no tick after this one.
  void end_at(std::int64_t tick) { last_ = std::min(last_, tick); }

  /// Whether the next tick is confirmed, or may be predicted.
  bool can_advance() const;

  /// Rolls back if a prediction was wrong, and runs up to the present and one tick more.
  void advance();

  /// Call it once `is_at_end`. Puts the world at the last tick, as confirmed, and checks its hash.
  void finish();

  /// Whether all ticks up to the last are confirmed, and have run at least as predictions.
  bool is_at_end() const { return confirmed() >= last_ && game_.present() >= last_; }

  std::int64_t confirmed() const { return settled_ + std::ssize(arrived_); }
  std::int64_t first() const { return first_; }
  bool has_begun() const { return confirmed() > first_; }
  std::int64_t last() const { return last_; }
  std::int64_t checked() const { return checked_; }
  const std::optional<Mismatch>& mismatch() const { return mismatch_; }

 private:
  void add_unrun_bytes(std::size_t bytes);
  void roll_back();
  void run_to(std::int64_t tick);
  void run_range(std::int64_t tick);
  void settle();
  Entries entries_of(std::int64_t tick) const;

  Game& game_;
  int prediction_;
  NetworkStatus& stats_;
  std::int64_t first_;
  std::int64_t last_;
  std::int64_t failed_prediction_ = -1;  // A system threw while this tick was predicted, so it waits for confirmation.

  std::int64_t settled_;          // The last tick that has run with its confirmed entries.
  std::deque<Entries> arrived_;   // The confirmed entries of the ticks after it.
  std::deque<Entries> ran_with_;  // The entries that those ticks last ran with.
  Entries arriving_;
  std::size_t unrun_bytes_ = 0;
  std::deque<TimedEntry> expected_;
  std::size_t expected_cost_ = 0;

  HashLog hashes_;
  std::map<std::int64_t, std::uint32_t> host_hashes_;
  std::int64_t checked_;
  std::optional<Mismatch> mismatch_;
};

}  // namespace tw::net::detail
