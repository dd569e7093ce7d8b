#pragma once

#include <array>
#include <vector>

#include "shared/gl/gl.hpp"

namespace tw::detail {

/// Tells the profiler how long the GPU takes over each frame, once that is known without waiting. It adds up elapsed
/// times, as Apple's timestamps are all zero.
class GpuTimer {
 public:
  explicit GpuTimer(const Gl& gl) : gl_(gl) {}

  /// Around each stretch of a frame's drawing. Only one such query can be open, so stop while an app draws.
  void start();
  void stop();

  /// Ends a frame, and reports those that the GPU has finished.
  void end_frame();

 private:
  struct TimedFrame {
    std::vector<GlObject> queries;
    std::size_t used = 0;
  };

  bool report(const TimedFrame& frame) const;

  const Gl& gl_;
  std::array<TimedFrame, 4> frames_;  // A ring, with room for all that can be in flight.
  std::size_t oldest_ = 0;
  std::size_t current_ = 0;
  bool running_ = false;
};

}  // namespace tw::detail
