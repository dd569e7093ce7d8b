#include "peer/clock_sync.hpp"

#include <algorithm>
#include <cmath>

#include <tickwork/runtime/loop.hpp>

namespace tw::net::detail {
namespace {

constexpr std::size_t offsets_kept = 64;

/// When many ticks arrive at once, only this many are sampled. The earlier ones reflect a hitch, and not the network.
constexpr std::int64_t max_burst = 4;

/// A margin in ticks, for the scheduling jitter of the two machines.
constexpr double safety_margin = 0.25;

/// A peer that is this many ticks from its goal speeds up or slows down sharply, until it is within one tick.
constexpr double far_behind = 10;

/// How many later datagrams must also arrive in time, so that the input which they repeat nearly always does.
double spare_datagrams(double loss) { return (loss > 0 ? 1 : 0) + (loss > 0.07 ? 1 : 0); }

}  // namespace

void ClockSync::note_arrival(std::int64_t confirmed, Duration now) {
  const std::int64_t before = std::max(arrived_.value_or(confirmed), confirmed - max_burst);
  for (std::int64_t tick = before + 1; tick <= confirmed; ++tick)
    offsets_.push_back(static_cast<double>(tick) - in_ticks(now));
  while (offsets_.size() > offsets_kept) offsets_.pop_front();
  arrived_ = confirmed;
}

std::int64_t ClockSync::begin_tick(std::int64_t tick, std::int64_t confirmed, const LinkMeter& link, Duration now) {
  // Estimate which tick is arriving now, both typically and at nearly the worst recent delay. The estimates stop
  // advancing while no ticks arrive.
  const auto next = static_cast<double>(confirmed + 1);
  double usual = next;
  double late = next;
  if (!offsets_.empty()) {
    std::vector<double> sorted(offsets_.begin(), offsets_.end());
    std::ranges::sort(sorted);
    const double low =
        std::min(sorted[sorted.size() / 48], sorted[sorted.size() / 8] - spare_datagrams(link.incoming_loss()));
    late = std::min(in_ticks(now) + low, next);
    usual = late + sorted[sorted.size() / 2] - low;
  }

  const double in_time =
      usual + in_ticks(link.slow_round_trip()) + spare_datagrams(link.outgoing_loss()) + safety_margin;
  const double unpredicted = late - safety_margin;
  const double goal = std::clamp(in_time + 0.5 - input_delay_, unpredicted, unpredicted + prediction_);
  steer(goal - static_cast<double>(tick));

  // The input's tick never decreases, because the host keeps a player's input in order.
  return input_tick_ = std::max({input_tick_, tick + input_delay_, static_cast<std::int64_t>(std::ceil(in_time))});
}

void ClockSync::steer(double behind) {
  is_close_ = std::abs(behind) < (is_close_ ? far_behind : 1);
  mean_behind_ = is_close_ ? mean_behind_ + (behind - mean_behind_) / 8 : 0;
  speed_ = is_close_ ? 1 + std::clamp(mean_behind_ / 40, -max_gentle_adjustment, max_gentle_adjustment)
                     : std::clamp(1 + behind / 12, 0.5, max_time_scale);
}

}  // namespace tw::net::detail
