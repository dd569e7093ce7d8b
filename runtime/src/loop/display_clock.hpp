#pragma once

#include <optional>

#include <tickwork/runtime/loop.hpp>

#include "loop/recent_ticks.hpp"

namespace tw::detail {

/// Decides which moment of game time each frame shows. It reads no clock: the caller passes the time in.
///
/// A tick reaches the display at a varying moment, so anything timed from its arrival judders. The steady blend
/// therefore follows the game's clock at a delay that covers the worst recent tick, and changes that delay too slowly
/// to be seen. When ticks cannot keep up with that clock, it runs at the speed at which they do arrive.
class DisplayClock {
 public:
  explicit DisplayClock(Duration game_time) : shown_(game_time) {}

  /// The game time for the frame paced to `target`. It never moves against the game's direction, except at a cut.
  Duration advance(const RecentTicks& ticks, Blend blend, Duration target);

 private:
  Duration steady(const TickPace& pace, Duration target, Duration step);
  Duration trailing(const RecentTicks& ticks, Duration target, Duration step);

  std::optional<Duration> delay_;
  Duration shown_;
  Duration last_target_{};
  std::uint64_t cuts_ = 0;
};

}  // namespace tw::detail
