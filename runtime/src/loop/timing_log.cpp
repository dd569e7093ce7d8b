#include "loop/timing_log.hpp"

#include <cmath>

namespace tw::detail {

void TimingLog::add(Duration duration) {
  const auto nanoseconds = static_cast<float>(std::max<Duration::rep>(duration.count(), 1));
  ++buckets_[static_cast<std::size_t>(std::log2(nanoseconds) * buckets_per_octave)];
  max_ = std::max(max_, duration);
  const std::uint64_t count = count_.load(std::memory_order_relaxed);
  recent_[count % recent_.size()].store(nanoseconds / 1e6F, std::memory_order_relaxed);
  count_.store(count + 1, std::memory_order_relaxed);
}

Timing TimingLog::summary() const { return {percentile(0.5), percentile(0.99), max_}; }

std::array<float, LoopStatus::samples> TimingLog::recent_ms() const {
  std::array<float, LoopStatus::samples> samples{};
  std::uint64_t next = count_.load(std::memory_order_relaxed);
  for (float& sample : samples) sample = recent_[next++ % recent_.size()].load(std::memory_order_relaxed);
  return samples;
}

Duration TimingLog::percentile(double share) const {
  const double rank = share * static_cast<double>(count_.load(std::memory_order_relaxed));
  std::size_t bucket = 0;
  for (std::uint64_t seen = buckets_[0]; static_cast<double>(seen) < rank;) seen += buckets_[++bucket];
  const double middle = std::exp2((static_cast<double>(bucket) + 0.5) / buckets_per_octave);
  return std::min(Duration(std::llround(middle)), max_);
}

}  // namespace tw::detail
