#pragma once

#include <array>

#include <tickwork/runtime/detail/function_ref.hpp>

#include "frame/renderer.hpp"
#include "shared/frame_events.hpp"

namespace tw::detail {

/// A frame as it was drawn: enough to draw any pixel of it again.
struct DrawnFrame {
  std::uint64_t serial = 0;
  Frame frame;
  std::vector<RenderView> views;
};

/// Turns clicks into picks. The object is the one under the cursor as the button went down, in the frame then on the
/// screen; it is reported when the button comes up, unless the mouse was dragged. The drawing thread.
class Picker {
 public:
  /// Records a frame as the latest, and returns the record so that its views can be filled in.
  DrawnFrame& record_frame(const Frame& frame);
  const DrawnFrame& latest() const { return drawn_[serial_ % drawn_.size()]; }

  /// Tracks mouse events, on a surface with `scale` pixels per point.
  void handle_event(Message event, float scale);

  /// Picks the object under each new press. Call it before `record_frame`.
  void pick_new_clicks(Renderer& renderer);

  /// Reports the clicks that are complete. Call it at the end of each frame.
  void take_clicks(FunctionRef<void(const ScenePress&, const std::optional<Hit>&)> report);

  /// Returns what `drawn` shows at `pixel`, or nothing if no view is there.
  static std::optional<Hit> pick(Renderer& renderer, const DrawnFrame& drawn, glm::ivec2 pixel);

 private:
  struct Gesture {
    ScenePress press;
    glm::vec2 travel{0, 0};
    bool released = false;
    bool picked = false;
    std::optional<Hit> hit{};
  };

  // A click is aimed at one of the last two frames, which must stay alive while a third is drawn.
  std::array<DrawnFrame, 3> drawn_;
  std::uint64_t serial_ = 0;
  std::vector<Gesture> clicks_;
};

}  // namespace tw::detail
