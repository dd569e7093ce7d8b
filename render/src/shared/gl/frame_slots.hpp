#pragma once

#include <array>

#include "shared/gl/gl.hpp"

namespace tw::detail {

/// Limits the frames in flight. The CPU may prepare a frame while the GPU draws the one before, and no more, because a
/// longer queue would add latency. Each frame has a slot, and may overwrite any memory that is indexed by that slot.
class FrameSlots {
 public:
  static constexpr int max_count = 2;

  FrameSlots(const Gl& gl, int count) : gl_(gl), count_(count) {}
  FrameSlots(const FrameSlots&) = delete;
  FrameSlots& operator=(const FrameSlots&) = delete;
  ~FrameSlots();

  /// Returns the slot of the frame being prepared. A frame's first call waits until the GPU has finished the slot's
  /// previous frame.
  std::size_t acquire();

  /// Hands the frame to the GPU, if it has acquired a slot. With one slot, this waits until the frame is drawn.
  void submit();

  /// How many frames have been submitted.
  std::uint64_t frames() const { return frames_; }

 private:
  void retire(GLsync& fence) const;

  const Gl& gl_;
  std::size_t count_;
  std::array<GLsync, max_count> fences_{};
  std::uint64_t frames_ = 0;
  bool acquired_ = false;
};

}  // namespace tw::detail
