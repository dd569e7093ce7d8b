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

  /// Runs, or undoes, the tick that is due.
  void tick();

  /// Runs as many ticks as one frame of a locked loop is worth, whatever the game's clock says, unless that is shared.
  void tick_for_frame();

  /// Does the seeks, steps and work that other threads have asked for. Returns whether there were any.
  bool run_requests();

 private:
  void poll_pace(Duration now);
  void hold_clock(Duration due, Duration now);
  void apply_settings(Duration now);
  bool unpaced() const { return loop_.options.unpaced && !shared_pace_; }
  bool can_move() const;
  Duration next_length() const;
  Duration next_time() const;
  void tick_now();
  void run_tick(Duration due, Duration now);
  void tick_forwards(Duration due);
  void seek(std::int64_t target, bool in_replay, bool may_be_cancelled);
  bool is_at_end_of_replay() const;
  void step(std::int64_t steps);
  bool handle_finish();
  void cut_to_present();
  void hand_over();

  LoopState& loop_;
  Ticker& ticker_;
  Timeline timeline_;
  RecentTicks recent_;
  MessageList input_;
  std::optional<Pace> shared_pace_;  // While the ticker shares its clock.
  bool just_ticked_ = false;
  double frame_credit_ = 0;  // The fraction of a tick that a locked loop's frames have accumulated.
};

}  // namespace tw::detail
