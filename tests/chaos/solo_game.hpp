#pragma once

#include <tickwork/sim/inspector.hpp>

#include "chaos/checked_simulation.hpp"
#include "chaos/display.hpp"

namespace tw::chaos {

/// A game for one player, which lasts through many runs of a loop.
class SoloGame {
 public:
  explicit SoloGame(std::uint64_t seed);

  /// Starts a loop, takes that many random actions from another thread, and stops it, unless an action made it throw.
  /// Then checks the state, the notices, the picture, any recording and a save.
  void run_episode(int actions);

  std::int64_t tick() { return game_.sim().moment().tick; }

  /// An episode needs a display. Each that is opened has other options. The main thread.
  void open_display();
  void close_display() { display_.reset(); }
  Display& display() { return *display_; }
  int count_gl_objects() { return display_->count_gl_objects(game_.sim().publish()); }

 private:
  /// Where an exception is to be thrown on purpose.
  enum class Fault { none, system, frame };

  void run_loop(int actions);
  void steer(Loop& loop);
  void give_input();
  void work_between_ticks(Random& random);
  void check_rebinding();
  void throw_if(Fault fault);

  Random random_;
  std::atomic<Fault> fault_{Fault::none};
  std::atomic<bool> between_ticks_{false};
  Bindings bindings_;
  CheckedSimulation game_;
  Breakpoint breakpoint_;
  std::unique_ptr<Display> display_;
};

}  // namespace tw::chaos
