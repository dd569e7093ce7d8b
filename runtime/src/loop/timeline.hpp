// When ticks are due, and how well they keep up. Nothing here reads a clock: the caller passes the time in.
#pragma once

#include <tickwork/runtime/time.hpp>

namespace tw::detail {

inline constexpr Duration never = Duration::max();

inline Duration scaled(Duration duration, double factor) {
  return std::chrono::round<Duration>(std::chrono::duration<double, std::nano>(duration) * factor);
}

inline double ratio(Duration a, Duration b) { return static_cast<double>(a.count()) / static_cast<double>(b.count()); }

/// Maps wall time to game time through one pair of reference points. Deadlines are computed from it, so lateness never
/// accumulates.
struct GameClock {
  Duration wall{};
  Duration game{};
  double scale = 1;

  Duration game_at(Duration when) const { return game + scaled(when - wall, scale); }
  Duration wall_at(Duration time) const { return scale == 0 ? never : wall + scaled(time - game, 1 / scale); }
};

/// What the display needs to know about the ticks' timing. It travels with the snapshots.
struct TickPace {
  GameClock clock;
  int direction = 1;         ///< 1 for forwards and -1 for backwards. Stopping the clock does not change it.
  std::uint64_t cuts = 0;    ///< How often time has changed direction or jumped.
  Duration length{};         ///< The length of the latest tick, in game time.
  Duration display_delay{};  ///< How far the display should trail the clock, in game time.
  Duration arrived{};        ///< When the latest tick was published.
  Duration arrived_game{};   ///< The game clock's reading at that moment.
  Duration cost{};           ///< What recent ticks took on average.
  bool behind = false;       ///< Ticks are running back to back, so `clock` says nothing of when they will come.

  /// Where a display that trails by `delay` is at the wall time `when`.
  Duration trailing_by(Duration delay, Duration when) const { return clock.game_at(when) - direction * delay; }
};

class Timeline {
 public:
  /// The most that the display trails a game that keeps up, in ticks.
  static constexpr double max_display_delay = 2.15;

  Timeline(GameClock clock, Duration tick_length, Duration catch_up_limit);

  /// When the tick that leads to `game_time` is due.
  Duration due(Duration game_time) const { return pace_.clock.wall_at(game_time); }

  /// Begins that tick. If it is later than the catch-up limit, all the lost time is dropped and it is due now.
  void begin_tick(Duration game_time, Duration now);

  /// Notes that the tick, which was `length` of game time, has been published.
  void end_tick(Duration length, Duration now);

  /// Sets the clock to `game_time` at `now`, for ticks that are not paced by this clock.
  void follow(Duration game_time, Duration now);

  /// Changes the speed of a clock that runs forwards, and keeps its time.
  void adjust_speed(double scale, Duration now) { pace_.clock = {now, pace_.clock.game_at(now), scale}; }

  /// Changes the clock's speed, and sets it so that the display goes on from `shown`.
  void steer(double scale, Duration shown, Duration now);

  /// Sets the clock so that the display is at `shown`, wherever it was.
  void jump(Duration shown, Duration now);

  const TickPace& pace() const { return pace_; }
  Duration dropped() const { return dropped_; }

 private:
  /// Until ticks have been seen, assume that they take most of their period.
  static constexpr double initial_lateness = 0.85;

  void cut();
  double worst_lateness(double lateness, Duration now);

  Duration catch_up_limit_;
  Duration dropped_{};
  TickPace pace_;
  Duration due_{};
  Duration began_{};
  bool last_was_late_ = false;

  // The worst lateness is that of two spans of time: the one that is running, and the one before.
  double worst_before_ = initial_lateness;
  double worst_so_far_ = 0;
  Duration span_began_;
  int span_ticks_ = 0;
};

}  // namespace tw::detail
