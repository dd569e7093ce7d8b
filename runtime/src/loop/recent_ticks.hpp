#pragma once

#include <array>
#include <utility>

#include <tickwork/runtime/snapshot.hpp>

#include "loop/timeline.hpp"

namespace tw::detail {

/// The end of a snapshot's tick that time reaches last, going in `direction`.
inline Duration far_end(const Snapshot& snapshot, int direction) {
  return direction > 0 ? snapshot.time() : snapshot.time() - snapshot.length();
}

/// What the triple buffer carries: the snapshots of a few consecutive ticks, and their timing. The display runs a
/// little behind, so the latest snapshot alone is not enough.
class RecentTicks {
 public:
  /// Each snapshot spans one tick, so this many cover the display's greatest delay.
  static constexpr std::size_t capacity = 3;
  static_assert(Timeline::max_display_delay <= capacity);

  TickPace pace;

  /// Adds the snapshot of the tick after the latest, or before it. Only those that lead up to it are kept.
  void add(SnapshotRef snapshot);

  /// Puts another snapshot of the same tick in place of the latest.
  void renew(SnapshotRef snapshot) { snapshots_.front() = std::move(snapshot); }

  /// Forgets all but `snapshot`.
  void reset(SnapshotRef snapshot) { snapshots_ = {std::move(snapshot)}; }

  /// The one that was added last.
  const SnapshotRef& latest() const { return snapshots_.front(); }

  /// The snapshot whose tick spans `time`, or the nearest.
  const SnapshotRef& spanning(Duration time) const;

  /// The nearest time to `time` that can be shown.
  Duration nearest(Duration time) const;

  /// The earliest time that can be shown, and the latest.
  std::pair<Duration, Duration> span() const;

 private:
  std::array<SnapshotRef, capacity> snapshots_;  // The latest comes first. Unused slots at the end are null.
};

}  // namespace tw::detail
