#pragma once

#include <algorithm>
#include <array>

#include <tickwork/runtime/snapshot.hpp>

#include "loop/timeline.hpp"

namespace tw::detail {

/// What the triple buffer carries: the snapshots of a few consecutive ticks, oldest first, and their timing. The
/// display runs a little behind, so the newest alone would not do.
class RecentTicks {
 public:
  /// Each snapshot spans one tick, so this many cover the display's greatest delay.
  static constexpr std::size_t capacity = 3;

  TickPace pace;

  /// Adds the next tick's snapshot, and forgets the oldest if there is no room.
  void add(SnapshotRef snapshot) {
    std::ranges::rotate(snapshots_, snapshots_.begin() + 1);
    snapshots_.back() = std::move(snapshot);
  }

  const SnapshotRef& newest() const { return snapshots_.back(); }

  /// The snapshot whose tick spans `time`, or the nearest.
  const SnapshotRef& spanning(Duration time) const {
    const auto reaches = [time](const SnapshotRef& snapshot) { return snapshot && snapshot->time() >= time; };
    return *std::find_if(snapshots_.begin(), snapshots_.end() - 1, reaches);
  }

  /// The nearest time to `time` that can be shown.
  Duration nearest(Duration time) const {
    const Snapshot& snapshot = *spanning(time);
    return std::clamp(time, snapshot.time() - snapshot.length(), snapshot.time());
  }

 private:
  std::array<SnapshotRef, capacity> snapshots_;  // The first are null until that many have been added.
};

}  // namespace tw::detail
