#pragma once

#include <optional>

#include <tickwork/runtime/loop.hpp>

#include "loop/recent_ticks.hpp"

namespace tw::detail {

/// Decides which moment of game time each frame shows. Pure: the caller brings the time.
///
/// A tick reaches the display at a varying moment, so anything timed from its arrival judders. The steady blend
/// therefore follows the game's clock at a delay that covers the worst recent tick, and changes that delay too slowly
/// to be seen. When ticks cannot keep up with that clock, it runs at the speed at which they do arrive.
class DisplayClock {
 public:
  /// The most that the steady blend stays behind a game that keeps up, in ticks.
  static constexpr double max_delay = 2.15;

  explicit DisplayClock(Duration game_time) : shown_(game_time) {}

  /// The game time for the frame paced to `target`. It never goes back.
  Duration advance(const RecentTicks& ticks, Blend blend, Duration target);

 private:
  Duration steady(const RecentTicks& ticks, Duration target, Duration step);
  Duration trailing(const RecentTicks& ticks, Duration target, Duration step);

  std::optional<Duration> delay_;
  Duration shown_;
  Duration last_target_{};
};

}  // namespace tw::detail
