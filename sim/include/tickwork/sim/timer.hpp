// Deadlines in game time. They are plain values: keep one in a component or a resource, and it pauses, scales, rewinds
// and is saved with everything else.
//
//   commands.spawn(Bomb{tw::Timer::at(tick.time + 3s)}, tw::Lifetime{tick.time + 4s});
//   ...
//   if (bomb.fuse.poll(tick) > 0) explode();
#pragma once

#include <tickwork/runtime/error.hpp>
#include <tickwork/sim/tick.hpp>

namespace tw {

/// Fires once, or again and again. `Timer{}` never does. One thread at a time.
class Timer {
 public:
  /// Fires in the first tick that reaches the game time `when`.
  static constexpr Timer at(Duration when) {
    Timer timer;
    timer.next_ = when;
    return timer;
  }

  /// Fires one `period` after the game time `start`, and after each further one. It never drifts, whatever the ticks.
  static constexpr Timer every(Duration period, Duration start = {}) {
    if (period <= Duration{}) throw Error("a repeating timer needs a period above zero");
    Timer timer = at(start + period);
    timer.period_ = period;
    return timer;
  }

  /// How many times it has fired since it was last polled. That is more than once if its period is shorter.
  constexpr std::int64_t poll(const Tick& tick) {
    if (tick.time < next_) return 0;
    const std::int64_t times = period_ == Duration{} ? 1 : (tick.time - next_) / period_ + 1;
    next_ = period_ == Duration{} ? Duration::max() : next_ + times * period_;
    return times;
  }

  /// Whether it will fire again.
  constexpr bool running() const { return next_ != Duration::max(); }

  /// The game time at which it will.
  constexpr Duration next() const { return next_; }

 private:
  Duration next_ = Duration::max();
  Duration period_{};
};

/// A component that despawns its entity, at the end of the first tick that reaches this game time.
struct Lifetime {
  Duration until{};
};

}  // namespace tw
