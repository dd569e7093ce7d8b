#include "loop/display_clock.hpp"

#include <utility>

namespace tw::detail {
namespace {

/// Spare delay, in ticks, for one that is costlier than any seen lately.
constexpr double delay_margin = DisplayClock::max_delay - 2;
static_assert(DisplayClock::max_delay <= RecentTicks::capacity);

/// By how much of its length a frame's step may be stretched to change the delay: normally, and when ticks are sure
/// to run out otherwise, as after a change of rate.
constexpr double gentle_slew = 0.008;
constexpr double urgent_slew = 0.5;

/// Plays the newest tick from the moment that it arrived.
Duration by_arrival(const RecentTicks& ticks, Duration target) {
  const Snapshot& newest = *ticks.newest();
  return newest.time() - newest.length() + std::max(target - ticks.pace.arrived, Duration{});
}

}  // namespace

Duration DisplayClock::advance(const RecentTicks& ticks, Blend blend, Duration target) {
  const Duration step = target - std::exchange(last_target_, target);
  Duration next = ticks.newest()->time();
  if (blend == Blend::newest) {
    next = by_arrival(ticks, target);
  } else if (blend == Blend::steady && ticks.newest()->length() > Duration{}) {
    next = ticks.pace.behind ? trailing(ticks, target, step) : steady(ticks, target, step);
  }
  return shown_ = ticks.nearest(std::max(shown_, next));
}

Duration DisplayClock::steady(const RecentTicks& ticks, Duration target, Duration step) {
  // A tick must have ended, and been computed, before any of it is shown.
  const Duration length = ticks.newest()->length();
  const Duration wanted = scaled(length, 1 + ticks.pace.lateness + delay_margin);
  const Duration delay = delay_.value_or(wanted);
  const Duration slew = scaled(step, delay < length ? urgent_slew : gentle_slew);
  delay_ = std::min(delay + std::clamp(wanted - delay, -slew, slew), scaled(length, max_delay));
  return ticks.pace.clock.game_at(target) - *delay_;
}

Duration DisplayClock::trailing(const RecentTicks& ticks, Duration target, Duration step) {
  const Duration cost = std::max(ticks.pace.cost, Duration(1));
  const Duration length = ticks.newest()->length();
  delay_.reset();

  // Aim at the middle of what is at hand, where a tick may take twice the usual time without being missed.
  const double progress = std::min(ratio(target - ticks.pace.arrived, cost), 2.0);
  const Duration goal = ticks.newest()->time() + scaled(length, progress - 2);
  const Duration stride = scaled(length, ratio(step, cost));
  const double error = ratio(goal - (shown_ + stride), length);
  return shown_ + scaled(stride, 1 + std::clamp(error / 4, -urgent_slew, urgent_slew));
}

}  // namespace tw::detail
