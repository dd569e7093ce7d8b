#include "loop/recent_ticks.hpp"

#include <algorithm>

namespace tw::detail {
namespace {

Duration nearest_in(const Snapshot& snapshot, Duration time) {
  return std::clamp(time, snapshot.time() - snapshot.length(), snapshot.time());
}

}  // namespace

void RecentTicks::add(SnapshotRef snapshot) {
  // After a change of direction, the older snapshots lie on the wrong side of the latest.
  if (snapshots_[1] && snapshots_[1]->tick() == snapshot->tick()) reset(latest());
  std::ranges::rotate(snapshots_, snapshots_.end() - 1);
  snapshots_.front() = std::move(snapshot);
}

const SnapshotRef& RecentTicks::spanning(Duration time) const {
  // On the boundary between two ticks, the earlier tick is chosen, at the end of its blend.
  return *std::ranges::min_element(snapshots_, {}, [time](const SnapshotRef& snapshot) {
    if (!snapshot) return std::pair(never, std::int64_t{0});
    return std::pair(std::chrono::abs(nearest_in(*snapshot, time) - time), snapshot->tick());
  });
}

Duration RecentTicks::nearest(Duration time) const { return nearest_in(*spanning(time), time); }

std::pair<Duration, Duration> RecentTicks::span() const {
  std::pair both(Duration::max(), Duration::min());
  for (const SnapshotRef& snapshot : snapshots_) {
    if (snapshot) both = {std::min(both.first, far_end(*snapshot, -1)), std::max(both.second, far_end(*snapshot, 1))};
  }
  return both;
}

}  // namespace tw::detail
