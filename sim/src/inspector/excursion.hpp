#pragma once

#include "time/timekeeper.hpp"

namespace tw::detail {

/// A trip through history that leaves no trace. It runs ticks on the engine itself, but past `Outputs` and `History`,
/// so nothing goes out and nothing is kept. Then it puts the present back.
class Excursion {
 public:
  /// A state that is known without running a tick: a keyframe, or the present.
  struct Waypoint {
    const State* state;
    bool edited;  ///< The app changed the world after that tick.

    std::int64_t tick() const { return state->progress.moment.tick; }
  };

  /// Between ticks. The present comes back even if `travel` throws.
  static void make(Engine& engine, const Timekeeper& time, FunctionRef<void(Excursion&)> travel);

  Engine& engine() const { return engine_; }

  /// The whole ticks that it can go to.
  TickRange reach() const { return reach_; }

  /// The present that it left, and the newest tick. Both are the one that failed half way, if that can be run again.
  std::int64_t home_tick() const { return failed_input_ ? reach_.newest + 1 : home_.progress.moment.tick; }
  std::int64_t last_tick() const { return std::max(reach_.newest, home_tick()); }

  /// Where the engine stands.
  std::int64_t tick() const { return tick_; }

  /// For a tick that is not before the oldest.
  Waypoint waypoint_up_to(std::int64_t tick) const;
  std::optional<Waypoint> waypoint_at(std::int64_t tick) const;

  /// `state` is a waypoint's, or one that an earlier excursion captured.
  void jump_to(const State& state);

  /// For a tick within reach.
  void go_to(std::int64_t tick);

  /// Runs the next tick. What the app did after it is left for `take_waypoint`.
  void run_next(const StepObserver* observer = nullptr);

  /// If this tick has a waypoint, takes that state and returns who is behind any difference.
  std::optional<Writer> take_waypoint();

  /// Another excursion follows soon, and will see to the resources that are rebuilt in each tick.
  void will_go_on() { goes_on_ = true; }

 private:
  Excursion(Engine& engine, const Timekeeper& time);

  void rebuild_resources();
  void come_home();

  Engine& engine_;
  TickRange reach_;
  const History* history_;  // Null if it has no other tick to offer.
  const TickInput* failed_input_;
  State home_;
  bool home_is_failed_;
  bool home_is_edited_;
  Engine::Runs home_runs_;
  std::int64_t tick_;
  bool moved_ = false;
  bool goes_on_ = false;
};

/// If history has the present tick, runs it once more, timed. That brings up to date what no state holds: how each
/// system fared, and the resources that are rebuilt in each tick.
void run_present_again(Engine& engine, const Timekeeper& time);

}  // namespace tw::detail
