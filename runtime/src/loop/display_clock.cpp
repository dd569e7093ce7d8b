#include "loop/display_clock.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace tw::detail {
namespace {

/// The fraction by which a frame's step may be stretched to change the delay. The urgent one applies when the display
/// would otherwise run out of ticks, as after a change of rate.
constexpr double gentle_slew = 0.008;
constexpr double urgent_slew = 0.5;

/// Plays the latest tick from the moment that it arrived.
Duration by_arrival(const RecentTicks& ticks, Duration target) {
  const TickPace& pace = ticks.pace;
  const Duration played = pace.direction * (pace.clock.game_at(target) - pace.arrived_game);
  return far_end(*ticks.latest(), -pace.direction) + pace.direction * std::max(played, Duration{});
}

}  // namespace

Duration DisplayClock::advance(const RecentTicks& ticks, Blend blend, Duration target) {
  const TickPace& pace = ticks.pace;
  const Duration step = target - std::exchange(last_target_, target);
  if (blend == Blend::off) return shown_ = ticks.latest()->time();
  if (std::exchange(cuts_, pace.cuts) != pace.cuts) {
    delay_ = pace.display_delay;
    return shown_ = ticks.nearest(pace.trailing_by(pace.display_delay, std::max(target, pace.clock.wall)));
  }

  Duration next = shown_;
  if (blend == Blend::newest) {
    if (pace.clock.scale != 0) next = by_arrival(ticks, target);
  } else {
    next = pace.behind ? trailing(ticks, target, step) : steady(pace, target, step);
  }
  return shown_ = ticks.nearest(pace.direction > 0 ? std::max(shown_, next) : std::min(shown_, next));
}

Duration DisplayClock::steady(const TickPace& pace, Duration target, Duration step) {
  const Duration delay = delay_.value_or(pace.display_delay);
  const Duration slew = scaled(step, std::abs(pace.clock.scale) * (delay < pace.length ? urgent_slew : gentle_slew));
  delay_ = std::min(delay + std::clamp(pace.display_delay - delay, -slew, slew),
                    scaled(pace.length, Timeline::max_display_delay));
  return pace.trailing_by(*delay_, target);
}

Duration DisplayClock::trailing(const RecentTicks& ticks, Duration target, Duration step) {
  const TickPace& pace = ticks.pace;
  if (pace.clock.scale == 0) return shown_;
  const Duration cost = std::max(pace.cost, Duration(1));
  const Duration length = pace.direction * pace.length;
  delay_.reset();

  // Aim at the middle of the available snapshots, so that a tick may take twice the usual time without being missed.
  const double progress = std::min(ratio(target - pace.arrived, cost), 2.0);
  const Duration goal = far_end(*ticks.latest(), pace.direction) + scaled(length, progress - 2);
  const Duration stride = scaled(length, ratio(step, cost));
  const double error = ratio(goal - (shown_ + stride), length);
  return shown_ + scaled(stride, 1 + std::clamp(error / 4, -urgent_slew, urgent_slew));
}

}  // namespace tw::detail
