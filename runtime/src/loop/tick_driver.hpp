#pragma once

#include "loop/loop_state.hpp"

namespace tw::detail {

/// The ticking half of a loop: runs ticks as the timeline says, and hands their snapshots over.
/// For one thread at a time.
class TickDriver {
 public:
  /// Hands over the state that the run starts from.
  explicit TickDriver(LoopState& loop);

  /// Starts the game's clock.
  void start(Duration now);

  /// Applies changed settings, ends the run if it is over, and returns when to call again. If that time has come, a
  /// tick is due.
  Duration prepare(Duration now);

  /// Runs the tick that is due.
  void tick();

  /// Runs a tick whatever the game's clock says, and sets the clock by it.
  void tick_now();

 private:
  void apply_settings();
  Duration next_time() const;
  void run_tick(Duration due, Duration now);
  void hand_over();

  LoopState& loop_;
  Timeline timeline_;
  RecentTicks recent_;
  MessageList input_;
};

}  // namespace tw::detail
