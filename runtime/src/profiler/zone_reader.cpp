#include <algorithm>
#include <thread>
#include <utility>

#include "profiler/zone_log.hpp"

namespace tw::detail {
namespace {

/// Reads both clocks at the same moment. It keeps the quickest of a few tries, which is the least likely to have been
/// interrupted.
std::pair<std::int64_t, std::chrono::steady_clock::time_point> read_both_clocks() {
  std::pair<std::int64_t, std::chrono::steady_clock::time_point> best;
  std::int64_t least_gap = INT64_MAX;
  for (int attempt = 0; attempt < 8; ++attempt) {
    const std::int64_t before = zone_clock();
    const auto now = std::chrono::steady_clock::now();
    if (const std::int64_t gap = zone_clock() - before; gap < least_gap) {
      least_gap = gap;
      best = {before + gap / 2, now};
    }
  }
  return best;
}

double nanoseconds_per_count() {
  static const double measured = [] {
    const auto [first_count, first_time] = read_both_clocks();
    std::this_thread::sleep_for(std::chrono::milliseconds(3));
    const auto [count, time] = read_both_clocks();
    return static_cast<double>(Duration(time - first_time).count()) / static_cast<double>(count - first_count);
  }();
  return measured;
}

}  // namespace

constinit std::atomic<int> zone_readers{0};

ZoneReader::ZoneReader() : nanoseconds_per_count_(nanoseconds_per_count()), started_(zone_clock()) {
  for (const ZoneLog* log = ZoneLog::first(); log; log = log->next()) cursors_.insert(cursors_.begin(), log->count());
  zone_readers.fetch_add(1, std::memory_order_relaxed);
}

ZoneReader::~ZoneReader() { zone_readers.fetch_sub(1, std::memory_order_relaxed); }

void ZoneReader::read(FunctionRef<void(const ZoneRecord&)> visit) {
  for (ZoneLog* log = ZoneLog::first(); log; log = log->next()) {
    if (log->index() >= std::ssize(cursors_)) cursors_.resize(log->index() + 1);
    std::uint64_t& cursor = cursors_[log->index()];
    const std::uint64_t count = log->count();
    if (count - cursor > capacity) lost_ += count - capacity - std::exchange(cursor, count - capacity);

    for (; cursor < count; ++cursor) {
      const std::optional<ZoneLog::Entry> entry = log->at(cursor);
      if (!entry) {
        ++lost_;
        continue;
      }
      const Duration end = since_start(entry->end);
      const Duration begin = entry->begin == 0 ? end - Duration(entry->number) : since_start(entry->begin);
      visit({entry->name, log->thread_name(), std::clamp(begin, std::min(end, Duration{}), end), end, entry->number,
             log->index(), static_cast<std::uint16_t>(entry->depth_and_kind >> 8),
             static_cast<ZoneKind>(entry->depth_and_kind & 0xFF)});
    }
  }
}

Duration ZoneReader::elapsed() const { return since_start(zone_clock()); }

Duration ZoneReader::since_start(std::int64_t count) const {
  return Duration(static_cast<Duration::rep>(static_cast<double>(count - started_) * nanoseconds_per_count_));
}

}  // namespace tw::detail
