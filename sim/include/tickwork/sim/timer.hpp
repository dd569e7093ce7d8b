// Deadlines in game time. They are plain values: keep one in a component or a resource, and it pauses, scales, rewinds
// and is saved with everything else.
//
//   commands.spawn(Bomb{tw::Timer::after(tick, 3s)}, tw::Lifetime::after(tick, 4s));
//   ...
//   if (bomb.fuse.poll(tick) > 0) explode();
#pragma once

#include <tickwork/runtime/error.hpp>
#include <tickwork/sim/tick.hpp>

namespace tw {

/// A timer that fires once or repeatedly. `Timer{}` never fires. Use it from one thread at a time.
class Timer {
 public:
  /// Fires in the first tick that reaches the game time `when`.
  static constexpr Timer at(Duration when) {
    Timer timer;
    timer.next_ = when;
    return timer;
  }

  static constexpr Timer after(const Tick& tick, Duration delay) { return at(tick.time + delay); }

  /// Fires one `period` after it is first polled, and every `period` from then on. It never drifts, whatever the tick
  /// rate.
  static constexpr Timer every(Duration period) {
    if (period <= Duration{}) throw Error("a repeating timer needs a period above zero");
    Timer timer = at(Duration::min());
    timer.period_ = period;
    return timer;
  }

  /// Returns how many times the timer has fired since it was last polled. That can be more than once if its period is
  /// shorter than the time between polls.
  constexpr std::int64_t poll(const Tick& tick) {
    if (next_ == Duration::min() && period_ != Duration{}) next_ = tick.time + period_;
    if (tick.time < next_) return 0;
    const std::int64_t times = period_ == Duration{} ? 1 : (tick.time - next_) / period_ + 1;
    next_ = period_ == Duration{} ? Duration::max() : next_ + times * period_;
    return times;
  }

  /// Whether the timer will fire again.
  constexpr bool running() const { return next_ != Duration::max(); }

  /// The game time at which the timer next fires. A repeating timer knows this only after its first poll.
  constexpr Duration next() const { return next_; }

  void describe_fields(Fields& field) const;

 private:
  Duration next_ = Duration::max();
  Duration period_{};
};

/// A component that despawns its entity, at the end of the first tick that reaches a game time.
class Lifetime {
 public:
  /// Never ends.
  Lifetime() = default;

  static constexpr Lifetime until(Duration when) {
    Lifetime lifetime;
    lifetime.end_ = when;
    return lifetime;
  }

  static constexpr Lifetime after(const Tick& tick, Duration span) { return until(tick.time + span); }

  constexpr Duration end() const { return end_; }

  void describe_fields(Fields& field) const;

 private:
  Duration end_ = Duration::max();
};

namespace detail {
extern TICKWORK_DESCRIPTION(Timer);
extern TICKWORK_DESCRIPTION(Lifetime);
}  // namespace detail

}  // namespace tw
