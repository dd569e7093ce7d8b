#pragma once

#include <array>

#include "shared/gl/gl.hpp"

namespace tw::detail {

/// Lets the processor prepare a frame while the GPU draws the one before, and no more than that, as a longer queue
/// would add delay. Each frame has a slot, and memory that is indexed by the slot is that frame's to overwrite.
class FrameSlots {
 public:
  static constexpr int max_count = 2;

  FrameSlots(const Gl& gl, int count) : gl_(gl), count_(count) {}
  FrameSlots(const FrameSlots&) = delete;
  FrameSlots& operator=(const FrameSlots&) = delete;
  ~FrameSlots();

  /// The slot of the frame that is being prepared. The first call of a frame waits for the slot's last frame.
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
