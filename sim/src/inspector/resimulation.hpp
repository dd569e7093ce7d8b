#pragma once

#include "time/timekeeper.hpp"

namespace tw::detail {

/// Runs ticks of history again without side effects. It uses the engine itself, but bypasses `Outputs` and `History`,
/// so nothing is sent and nothing is stored. Afterwards it restores the present.
class Resimulation {
 public:
  /// A state that is known without running a tick: a keyframe, or the present.
  struct RestorePoint {
    const State* state;
    bool edited;  ///< The app changed the world after that tick.

    std::int64_t tick() const { return state->progress.moment.tick; }
  };

  /// Calls `body` with a resimulation. Call it between ticks. The present is restored even if `body` throws.
  static void run(Engine& engine, const Timekeeper& time, FunctionRef<void(Resimulation&)> body);

  Engine& engine() const { return engine_; }

  /// The completed ticks that it can go to.
  TickRange reach() const { return reach_; }

  /// The tick that was the present when it began, and the newest tick. If a tick failed half way and can be run again,
  /// both are that tick.
  std::int64_t present_tick() const { return failed_input_ ? reach_.newest + 1 : present_.progress.moment.tick; }
  std::int64_t last_tick() const { return std::max(reach_.newest, present_tick()); }

  /// The tick that the engine is at now.
  std::int64_t tick() const { return tick_; }

  /// The latest restore point at or before `tick`, which must not be before the oldest tick.
  RestorePoint restore_point_up_to(std::int64_t tick) const;
  std::optional<RestorePoint> restore_point_at(std::int64_t tick) const;

  /// `state` is that of a restore point, or one that an earlier resimulation captured.
  void jump_to(const State& state);

  /// `tick` must be within reach.
  void go_to(std::int64_t tick);

  /// Runs the next tick. The app's edits after that tick are left for `load_restore_point`.
  void run_next(const StepObserver* observer = nullptr);

  /// If this tick has a restore point, restores it and returns who is responsible for any difference.
  std::optional<ChangeSource> load_restore_point();

  /// Says that another resimulation follows soon, which will refresh the resources that are rebuilt in each tick.
  void mark_unfinished() { unfinished_ = true; }

 private:
  Resimulation(Engine& engine, const Timekeeper& time);

  void rebuild_resources();
  void restore_present();

  Engine& engine_;
  TickRange reach_;
  const History* history_;  // Null if history has no other tick to offer.
  const TickInput* failed_input_;
  State present_;
  bool present_is_failed_;
  bool present_is_edited_;
  Engine::Runs present_runs_;
  std::int64_t tick_;
  bool moved_ = false;
  bool unfinished_ = false;
};

/// If history has the present tick, runs it once more, timed. That brings up to date what no state holds: the outcome
/// of each system, and the resources that are rebuilt in each tick.
void run_present_again(Engine& engine, const Timekeeper& time);

}  // namespace tw::detail
