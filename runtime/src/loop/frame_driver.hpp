#pragma once

#include "loop/display_clock.hpp"
#include "loop/frame_pacer.hpp"
#include "loop/loop_state.hpp"

namespace tw::detail {

/// The drawing half of a loop: picks what each frame shows, and has the presenter draw it. For one thread at a time,
/// to which the presenter is attached.
class FrameDriver {
 public:
  FrameDriver(LoopState& loop, Presenter& presenter)
      : loop_(loop), presenter_(presenter), pacer_({}), display_clock_(loop.ticker.moment().time) {}

  /// Draws the newest tick with no blending, pacing or counting. It is called before the clock starts, so that a
  /// renderer's slow first frame costs the run nothing, and after it stops, so that the last tick and its notices are
  /// shown.
  void draw_still();

  /// Shows the last frame that was drawn, unless it has been shown already.
  void show();

  void start(Duration now) { pacer_ = FramePacer(now); }

  /// When the next frame should begin.
  Duration deadline() const { return pacer_.deadline() < loop_.end() ? pacer_.deadline() : never; }

  /// Draws and shows one frame. `first` is work that shares the frame's turn but is no part of drawing.
  void frame(Blend blend, FunctionRef<void()> first = [] {});

 private:
  Frame compose(Blend blend, Duration target, Duration now);
  bool draw(const Frame& frame);

  LoopState& loop_;
  Presenter& presenter_;
  FramePacer pacer_;
  DisplayClock display_clock_;
  std::optional<Duration> last_target_;
  bool needs_show_ = false;
};

}  // namespace tw::detail
