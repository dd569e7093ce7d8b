#include "shared/gl/frame_slots.hpp"

#include <utility>

#include <tickwork/runtime/detail/zone.hpp>

namespace tw::detail {

FrameSlots::~FrameSlots() {
  for (GLsync fence : fences_) gl_.DeleteSync(fence);
}

std::size_t FrameSlots::acquire() {
  const std::size_t slot = frames_ % count_;
  acquired_ = true;
  retire(fences_[slot]);
  return slot;
}

void FrameSlots::submit() {
  if (!std::exchange(acquired_, false)) return;
  GLsync& fence = fences_[frames_++ % count_];
  fence = gl_.FenceSync(GL_SYNC_GPU_COMMANDS_COMPLETE, 0);
  gl_.Flush();
  if (count_ == 1) retire(fence);
}

void FrameSlots::retire(GLsync& fence) const {
  if (!fence) return;
  constexpr GLuint64 second = 1'000'000'000;
  const Zone zone("wait for the GPU", ZoneKind::wait);
  while (gl_.ClientWaitSync(fence, GL_SYNC_FLUSH_COMMANDS_BIT, second) == GL_TIMEOUT_EXPIRED) continue;
  gl_.DeleteSync(std::exchange(fence, nullptr));
}

}  // namespace tw::detail
