#include "loop/display_clock.hpp"

#include <cmath>

namespace tw::detail {
namespace {

/// Spare delay, in ticks, for one that is costlier than any seen lately.
constexpr double delay_margin = DisplayClock::max_delay - 2;
static_assert(DisplayClock::max_delay <= RecentTicks::capacity);

/// By how much of its length a frame's step may be stretched to change the delay: normally, and when ticks are sure
/// to run out otherwise, as after a change of rate or direction.
constexpr double gentle_slew = 0.008;
constexpr double urgent_slew = 0.5;

/// The end of the newest tick that play has reached: its time, or in reverse that of the tick before.
Duration frontier(const RecentTicks& ticks) {
  const Snapshot& newest = *ticks.newest();
  return ticks.pace.clock.scale < 0 ? newest.time() - newest.length() : newest.time();
}

Duration by_arrival(const RecentTicks& ticks, Duration target) {
  const Duration length = ticks.newest()->length();
  const double scale = ticks.pace.clock.scale;
  const Duration played = std::clamp(scaled(target - ticks.pace.arrived, std::abs(scale)), Duration{}, length);
  return frontier(ticks) + (scale < 0 ? length - played : played - length);
}

}  // namespace

Duration DisplayClock::advance(const RecentTicks& ticks, Blend blend, Duration target) {
  const Duration step = target - std::exchange(last_target_, target);
  const double scale = ticks.pace.clock.scale;
  if (std::exchange(jumps_, ticks.pace.jumps) != ticks.pace.jumps) shown_ = ticks.newest()->time();
  if (blend == Blend::off) return shown_ = ticks.newest()->time();

  if (scale != 0 && ticks.newest()->length() > Duration{}) {
    Duration next{};
    if (blend == Blend::newest) {
      next = by_arrival(ticks, target);
    } else {
      next = ticks.pace.behind ? trailing(ticks, target, step) : steady(ticks, target, step);
    }
    shown_ = scale > 0 ? std::max(shown_, next) : std::min(shown_, next);
  }
  return shown_ = std::clamp(shown_, ticks.earliest_time(), ticks.latest_time());
}

Duration DisplayClock::steady(const RecentTicks& ticks, Duration target, Duration step) {
  const GameClock& clock = ticks.pace.clock;
  const Duration length = ticks.newest()->length();
  // Going forwards a tick must have ended before any of it is shown. Going back, it is due as the clock enters it.
  const bool forwards = clock.scale > 0;
  const double slack = ticks.pace.lateness + delay_margin;
  const Duration wanted = scaled(length, forwards ? 1 + slack : -slack);

  Duration delay = delay_.value_or(wanted);
  const bool starving = forwards ? delay < length : delay > Duration{};
  const Duration slew = scaled(step, std::abs(clock.scale) * (starving ? urgent_slew : gentle_slew));
  delay += std::clamp(wanted - delay, -slew, slew);
  delay_ = std::clamp(delay, scaled(length, 1 - max_delay), scaled(length, max_delay));
  return clock.game_at(target) - *delay_;
}

Duration DisplayClock::trailing(const RecentTicks& ticks, Duration target, Duration step) {
  const TickPace& pace = ticks.pace;
  const Duration cost = std::max(pace.cost, Duration(1));
  const Duration length = pace.clock.scale > 0 ? ticks.newest()->length() : -ticks.newest()->length();

  // Aim at the middle of what is at hand, where a tick may take twice the usual time without being missed.
  const double progress = std::min(ratio(target - pace.arrived, cost), 2.0);
  const Duration goal = frontier(ticks) + scaled(length, progress - 2);
  const Duration stride = scaled(length, ratio(step, cost));
  const double error = ratio(goal - (shown_ + stride), length);
  const Duration next = shown_ + scaled(stride, 1 + std::clamp(error / 4, -urgent_slew, urgent_slew));
  delay_.reset();
  return next;
}

}  // namespace tw::detail
