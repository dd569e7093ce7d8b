#include "loop/timeline.hpp"

#include <algorithm>
#include <utility>

namespace tw::detail {
namespace {

/// A span is long enough to have seen a costly tick, and two are short enough to forget a hitch soon.
constexpr Duration lateness_span = std::chrono::milliseconds(750);
constexpr int lateness_span_ticks = 24;

/// Until ticks have been seen, assume that they take most of their period.
constexpr double first_lateness = 0.85;

}  // namespace

Timeline::Timeline(Duration now, Duration game_time, Duration catch_up_limit)
    : catch_up_limit_(catch_up_limit),
      pace_{.clock = {now, game_time}, .arrived = now, .lateness = first_lateness},
      worst_before_(first_lateness),
      span_began_(now) {}

void Timeline::begin_tick(Duration game_time, Duration now) {
  due_ = due(game_time);
  began_ = now;
  if (now - due_ <= catch_up_limit_) return;
  dropped_ += now - due_;
  follow(game_time, now);
  due_ = now;
}

void Timeline::end_tick(Duration period, Duration now) {
  const Duration cost = now - began_;
  const bool late = now - due_ > period;

  // A lone hitch must not pass for overload, so a tick counts in full only if the one before was late too.
  pace_.cost += ((last_was_late_ ? cost : std::min(cost, period)) - pace_.cost) / 4;
  if (late && last_was_late_ && !pace_.behind) pace_.cost = cost;
  pace_.behind = (late && last_was_late_) || pace_.cost > period;
  pace_.arrived = now;
  last_was_late_ = late;
  note_lateness(std::min(ratio(now - due_, period), 1.0), now);
}

void Timeline::follow(Duration game_time, Duration now) { pace_.clock = {now, game_time}; }

void Timeline::note_lateness(double lateness, Duration now) {
  worst_so_far_ = std::max(worst_so_far_, lateness);
  pace_.lateness = std::max(worst_before_, worst_so_far_);
  if (++span_ticks_ < lateness_span_ticks || now - span_began_ < lateness_span) return;
  worst_before_ = std::exchange(worst_so_far_, 0);
  span_began_ = now;
  span_ticks_ = 0;
}

}  // namespace tw::detail
