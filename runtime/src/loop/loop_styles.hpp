// The ways to put a TickDriver and a FrameDriver on threads. Each runs on the main thread until the loop stops or its
// style changes, and throws what any of its threads threw.
#pragma once

#include "loop/frame_driver.hpp"
#include "loop/tick_driver.hpp"

namespace tw::detail {

/// Attaches a presenter to the calling thread for as long as it lives.
class Attachment {
 public:
  explicit Attachment(Presenter& presenter) : presenter_(presenter) { presenter_.attach(); }
  Attachment(const Attachment&) = delete;
  Attachment& operator=(const Attachment&) = delete;
  ~Attachment() { presenter_.detach(); }

 private:
  Presenter& presenter_;
};

void run_threaded(LoopState& loop, TickDriver& ticks, FrameDriver& frames);
void run_single(LoopState& loop, TickDriver& ticks, FrameDriver& frames);
void run_locked(LoopState& loop, TickDriver& ticks, FrameDriver& frames);

/// With no presenter there is one thing to do, so every style is the same.
void run_headless(LoopState& loop, TickDriver& ticks);

}  // namespace tw::detail
