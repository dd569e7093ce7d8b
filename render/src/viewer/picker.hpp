#pragma once

#include <array>

#include <tickwork/runtime/detail/function_ref.hpp>

#include "draw/renderer.hpp"
#include "viewer/event_router.hpp"

namespace tw::detail {

/// A frame as it was drawn: enough to draw any pixel of it again.
struct DrawnFrame {
  std::uint64_t serial = 0;
  Frame frame;
  std::vector<Shot> shots;
};

/// Turns clicks into picks. The object is the one under the cursor as the button went down, in the frame then on the
/// screen; it is reported when the button comes up, unless the mouse was dragged. The drawing thread.
class Picker {
 public:
  /// Notes a frame as the latest, and returns it for its shots to be filled in.
  DrawnFrame& remember(const Frame& frame);
  const DrawnFrame& latest() const { return drawn_[serial_ % drawn_.size()]; }

  /// Follows the mouse, on a surface with `scale` pixels to a point.
  void hear(Message event, float scale);

  /// Draws the pixels of new clicks, and returns whether there were any. Call it before `remember`.
  bool begin_picks(Renderer& renderer);

  /// Reads what they found, and reports the clicks that are complete. Call it once GL has finished the frame.
  void finish_picks(const Renderer& renderer, FunctionRef<void(const PickEvent&)> report);

  /// Starts a pick of `pixel` in `drawn`. Returns false if no view is there.
  static bool begin_pick(Renderer& renderer, std::size_t slot, const DrawnFrame& drawn, glm::ivec2 pixel);

 private:
  struct Click {
    ScenePress press;
    glm::vec2 travel{0, 0};
    bool released = false;
    std::optional<std::size_t> slot{};  ///< Set while GL works on it.
    std::optional<Entity> found{};
  };

  // A click is aimed at one of the last two frames, which must stay alive while a third is drawn.
  std::array<DrawnFrame, 3> drawn_;
  std::uint64_t serial_ = 0;
  std::vector<Click> clicks_;
};

}  // namespace tw::detail
