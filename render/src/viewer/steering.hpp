#pragma once

#include "viewer/director.hpp"
#include "viewer/frame_events.hpp"

namespace tw::detail {

/// Lets the mouse move the eye of the view that it is over: a drag of the left button turns or pans it, and the wheel
/// zooms. The drawing thread.
class MouseSteering {
 public:
  /// `shots` are those of the last frame.
  void hear(Message event, StageState& stage, std::span<const Shot> shots);

 private:
  glm::ivec2 cursor_{0, 0};
  std::optional<ViewId> dragged_;
};

}  // namespace tw::detail
