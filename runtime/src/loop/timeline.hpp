// When ticks are due, and how well they keep up. Pure: the caller brings the time.
#pragma once

#include <tickwork/runtime/time.hpp>

namespace tw::detail {

inline constexpr Duration never = Duration::max();

inline Duration scaled(Duration duration, double factor) {
  return std::chrono::round<Duration>(std::chrono::duration<double, std::nano>(duration) * factor);
}

inline double ratio(Duration a, Duration b) { return static_cast<double>(a.count()) / static_cast<double>(b.count()); }

/// Ties game time to wall time by one moment of each. Deadlines are read off it, so lateness never accumulates.
struct GameClock {
  Duration wall{};
  Duration game{};

  Duration game_at(Duration when) const { return game + (when - wall); }
  Duration wall_at(Duration time) const { return wall + (time - game); }
};

/// What the display needs to know about the ticks' timing. It travels with the snapshots.
struct TickPace {
  GameClock clock;
  Duration arrived{};   ///< When the newest tick was published.
  Duration cost{};      ///< What recent ticks took on average.
  double lateness = 0;  ///< The worst recent time from due to published, in ticks, up to 1.
  bool behind = false;  ///< Ticks are running back to back, so `clock` says nothing of when they will come.
};

class Timeline {
 public:
  Timeline(Duration now, Duration game_time, Duration catch_up_limit);

  /// When the tick that leads to `game_time` is due.
  Duration due(Duration game_time) const { return pace_.clock.wall_at(game_time); }

  /// Begins that tick. If it is later than the catch-up limit, all the lost time is dropped and it is due now.
  void begin_tick(Duration game_time, Duration now);

  /// Notes that the tick, which was `period` long, has been published.
  void end_tick(Duration period, Duration now);

  /// Makes it `game_time` now, for ticks that are not paced by this clock.
  void follow(Duration game_time, Duration now);

  const TickPace& pace() const { return pace_; }
  Duration dropped() const { return dropped_; }

 private:
  void note_lateness(double lateness, Duration now);

  Duration catch_up_limit_;
  Duration dropped_{};
  TickPace pace_;
  Duration due_{};
  Duration began_{};
  bool last_was_late_ = false;

  // The worst lateness is that of two spans of time: the one that is running, and the one before.
  double worst_before_;
  double worst_so_far_ = 0;
  Duration span_began_;
  int span_ticks_ = 0;
};

}  // namespace tw::detail
