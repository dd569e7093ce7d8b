#pragma once

#include <utility>

#include <tickwork/runtime/loop.hpp>

namespace tw::detail {

/// A loop's activity per second.
struct Rates {
  double ticks = 0;
  double frames = 0;
  double polls = 0;
  double bytes_sent = 0;
  double bytes_received = 0;
};

/// Turns a loop's counters into rates, averaged over intervals that are long enough to read.
class RateMeter {
 public:
  /// Returns true if an interval has ended, so that the rates are new.
  bool update(const LoopStatus& status) {
    if (status.elapsed - since_ < std::chrono::seconds(1)) return false;
    const double seconds = to_seconds(status.elapsed - since_);
    const auto rate = [&](std::int64_t now, std::int64_t& before) {
      return static_cast<double>(now - std::exchange(before, now)) / seconds;
    };
    const NetworkStatus network = status.network.value_or(NetworkStatus{});
    rates_ = {rate(status.ticks, ticks_), rate(status.frames, frames_), rate(status.polls, polls_),
              rate(static_cast<std::int64_t>(network.bytes_sent), bytes_sent_),
              rate(static_cast<std::int64_t>(network.bytes_received), bytes_received_)};
    since_ = status.elapsed;
    return true;
  }

  const Rates& rates() const { return rates_; }

 private:
  Rates rates_;
  Duration since_{};
  std::int64_t ticks_ = 0;
  std::int64_t frames_ = 0;
  std::int64_t polls_ = 0;
  std::int64_t bytes_sent_ = 0;
  std::int64_t bytes_received_ = 0;
};

}  // namespace tw::detail
