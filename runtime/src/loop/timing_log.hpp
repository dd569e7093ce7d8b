#pragma once

#include <array>
#include <atomic>

#include <tickwork/runtime/loop.hpp>

namespace tw::detail {

/// Durations of any number of ticks or frames, in constant memory.
class TimingLog {
 public:
  /// One thread at a time.
  void add(Duration duration);

  /// Call it only after the last `add`.
  Timing summary() const;

  /// The latest durations, oldest first. Any thread.
  std::array<float, LoopStatus::samples> recent_ms() const;

 private:
  static constexpr int buckets_per_octave = 32;

  Duration percentile(double share) const;

  std::array<std::uint64_t, std::size_t{64} * buckets_per_octave> buckets_{};
  Duration max_{};
  // Relaxed throughout: a slightly stale sample does a plot no harm.
  std::atomic<std::uint64_t> count_{0};
  std::array<std::atomic<float>, LoopStatus::samples> recent_{};
};

}  // namespace tw::detail
