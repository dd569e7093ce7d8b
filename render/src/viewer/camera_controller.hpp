#pragma once

#include "shared/frame_events.hpp"
#include "viewer/view_setup.hpp"

namespace tw::detail {

/// Lets the mouse move the eye of the view that it is over: a drag of the left button turns or pans it, and the wheel
/// zooms. The drawing thread.
class CameraController {
 public:
  /// `views` are those of the last frame.
  void handle_event(Message event, StageState& stage, std::span<const RenderView> views);

 private:
  glm::ivec2 cursor_{0, 0};
  std::optional<ViewId> dragged_;
};

}  // namespace tw::detail
