#include "loop/timeline.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace tw::detail {
namespace {

/// Lateness is tracked in spans. One span is long enough to include a costly tick, and two are short enough to forget a
/// hitch soon.
constexpr Duration lateness_span = std::chrono::milliseconds(750);
constexpr int lateness_span_ticks = 24;

/// A tick must have ended, and been computed, before any of it is shown. `lateness` is how long computing it takes, in
/// ticks, up to 1. The rest is a margin for a tick that costs more than any recent one.
Duration display_delay_for(Duration length, double lateness) {
  return scaled(length, Timeline::max_display_delay - 1 + lateness);
}

}  // namespace

Timeline::Timeline(GameClock clock, Duration tick_length, Duration catch_up_limit)
    : catch_up_limit_(catch_up_limit),
      pace_{.clock = clock,
            .direction = clock.scale < 0 ? -1 : 1,
            .length = tick_length,
            .display_delay = display_delay_for(tick_length, initial_lateness),
            .arrived = clock.wall,
            .arrived_game = clock.game},
      span_began_(clock.wall) {}

void Timeline::begin_tick(Duration game_time, Duration now) {
  due_ = due(game_time);
  began_ = now;
  if (now - due_ <= catch_up_limit_) return;
  dropped_ += now - due_;
  follow(game_time, now);
  due_ = now;
}

void Timeline::end_tick(Duration length, Duration now) {
  const Duration period = scaled(length, 1 / std::abs(pace_.clock.scale));
  const Duration cost = now - began_;
  const bool late = now - due_ > period;

  // A lone hitch must not pass for overload, so a tick counts in full only if the one before was late too.
  pace_.cost += ((last_was_late_ ? cost : std::min(cost, period)) - pace_.cost) / 4;
  if (late && last_was_late_ && !pace_.behind) pace_.cost = cost;
  pace_.behind = (late && last_was_late_) || pace_.cost > period;
  pace_.arrived = now;
  pace_.arrived_game = pace_.clock.game_at(now);
  pace_.length = length;
  pace_.display_delay = display_delay_for(length, worst_lateness(std::min(ratio(now - due_, period), 1.0), now));
  last_was_late_ = late;
}

void Timeline::follow(Duration game_time, Duration now) { pace_.clock = {now, game_time, pace_.clock.scale}; }

void Timeline::steer(double scale, Duration shown, Duration now) {
  const bool turns = scale * pace_.direction < 0;
  if (turns) pace_.direction = -pace_.direction;
  pace_.clock = {now, shown + pace_.direction * pace_.display_delay, scale};
  if (turns) cut();
}

void Timeline::jump(Duration shown, Duration now) {
  steer(pace_.clock.scale, shown, now);
  cut();
}

void Timeline::cut() {
  ++pace_.cuts;
  pace_.arrived = pace_.clock.wall;
  pace_.arrived_game = pace_.clock.game;
  pace_.behind = last_was_late_ = false;
}

double Timeline::worst_lateness(double lateness, Duration now) {
  worst_so_far_ = std::max(worst_so_far_, lateness);
  const double worst = std::max(worst_before_, worst_so_far_);
  if (++span_ticks_ >= lateness_span_ticks && now - span_began_ >= lateness_span) {
    worst_before_ = std::exchange(worst_so_far_, 0);
    span_began_ = now;
    span_ticks_ = 0;
  }
  return worst;
}

}  // namespace tw::detail
