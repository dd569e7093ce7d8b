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

  /// Puts `snapshot` in its place among its neighbours, and forgets the one farthest from it if there is no room.
  void add(const SnapshotRef& snapshot) {
    const std::int64_t place = count_ == 0 ? 0 : snapshot->tick() - first().tick();
    if (place < -1 || place > static_cast<std::int64_t>(count_)) {
      restart(snapshot);
      return;
    }
    if (place == -1) std::shift_right(snapshots_.begin(), snapshots_.end(), 1);
    if (place == capacity) std::shift_left(snapshots_.begin(), snapshots_.end(), 1);
    if (place == -1 || place == static_cast<std::int64_t>(count_)) count_ = std::min(count_ + 1, capacity);
    newest_ = static_cast<std::size_t>(std::clamp<std::int64_t>(place, 0, capacity - 1));
    snapshots_[newest_] = snapshot;
  }

  /// Keeps `snapshot` alone.
  void restart(const SnapshotRef& snapshot) {
    snapshots_ = {snapshot};
    count_ = 1;
    newest_ = 0;
  }

  /// The one published last. In reverse play it is the first in game time.
  const SnapshotRef& newest() const { return snapshots_[newest_]; }

  Duration earliest_time() const { return first().time() - first().length(); }
  Duration latest_time() const { return snapshots_[count_ - 1]->time(); }

  /// The snapshot whose tick spans `time`, or the nearest.
  const SnapshotRef& spanning(Duration time) const {
    std::size_t index = 0;
    while (index + 1 < count_ && snapshots_[index]->time() < time) ++index;
    return snapshots_[index];
  }

 private:
  const Snapshot& first() const { return *snapshots_.front(); }

  std::array<SnapshotRef, capacity> snapshots_;
  std::size_t count_ = 0;
  std::size_t newest_ = 0;
};

}  // namespace tw::detail
