#include "loop/frame_pacer.hpp"

#include <algorithm>
#include <utility>

#include "loop/timeline.hpp"

namespace tw::detail {
namespace {

constexpr double default_frame_rate = 60;

/// A timestamp farther than this from its forecast is a missed frame or a new rate, and not noise.
constexpr Duration max_timestamp_noise = std::chrono::milliseconds(3);

/// How many frames the smoother averages over, once it has seen that many.
constexpr int smoothing_frames = 128;

/// A frame that is late by less than this, or by less than one period, keeps its schedule, and the next frames make up
/// the time.
constexpr Duration max_recoverable_lateness = std::chrono::milliseconds(4);

/// A driver may queue a few frames before a swap first blocks, and GLFW rounds the monitor's rate.
constexpr int max_queued_frames = 4;
constexpr double refresh_rate_tolerance = 0.95;

}  // namespace

Duration TimestampSmoother::smooth(Duration stamp) {
  const Duration error = stamp - (last_ + period_);
  if (samples_ >= 2 && std::chrono::abs(error) > max_timestamp_noise) samples_ = 0;
  samples_ = std::min(samples_ + 1, smoothing_frames);
  if (samples_ == 1) return last_ = stamp;

  // These gains fit a straight line to the last n stamps by least squares.
  const double n = samples_;
  last_ += period_ + scaled(error, 2 * (2 * n - 1) / (n * (n + 1)));
  period_ += scaled(error, 6 / (n * (n + 1)));
  return last_;
}

Duration FramePacer::begin_frame(Duration now) {
  began_ = now;
  return target_ = std::max(target_, limited_ ? std::min(deadline_, now) : smoother_.smooth(now));
}

void FramePacer::end_frame(Duration now, const FrameLimits& limits, bool swapped) {
  if (std::exchange(limits_, limits) != limits) {
    lead_on_monitor_ = {};
    vsync_ignored_ = false;
  }
  const Duration period = limiter_period(now - began_, swapped);
  limited_ = period > Duration{};
  deadline_ = target_ + period;

  const bool overran = now - began_ > period;
  const bool too_slow = std::exchange(overran_, overran) && overran;
  if (!limited_ || too_slow || now - deadline_ > std::max(period, max_recoverable_lateness)) deadline_ = now;
}

/// The time from one frame to the next that we must enforce, or zero for none.
Duration FramePacer::limiter_period(Duration frame_time, bool swapped) {
  const bool known = limits_.refresh_rate > 0;
  const double monitor_rate = known ? limits_.refresh_rate : default_frame_rate;
  const double rate = limits_.cap.value_or(monitor_rate);
  if (rate == 0) return swapped ? Duration{} : tick_length(monitor_rate);  // With nothing to draw, do not spin.
  if (!limits_.vsync || !known || !swapped || vsync_ignored_ || rate < monitor_rate) return tick_length(rate);

  const Duration refresh = scaled(tick_length(monitor_rate), refresh_rate_tolerance);
  if (!limited_) lead_on_monitor_ = std::max(lead_on_monitor_ + refresh - frame_time, Duration{});
  vsync_ignored_ = lead_on_monitor_ > max_queued_frames * refresh;
  return {};
}

}  // namespace tw::detail
