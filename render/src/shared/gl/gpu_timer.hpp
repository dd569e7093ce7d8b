#pragma once

#include <array>
#include <vector>

#include "shared/gl/gl.hpp"

namespace tw::detail {

/// Reports each frame's GPU time to the profiler, once the result is available without a stall. It sums elapsed-time
/// queries, because Apple's timestamp queries always return zero.
class GpuTimer {
 public:
  explicit GpuTimer(const Gl& gl) : gl_(gl) {}

  /// Call these around each stretch of a frame's drawing. Only one elapsed-time query can be active, so stop the timer
  /// while an app draws.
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
  std::array<TimedFrame, 4> frames_;  // A ring buffer, with room for every frame in flight.
  std::size_t oldest_ = 0;
  std::size_t current_ = 0;
  bool running_ = false;
};

}  // namespace tw::detail
