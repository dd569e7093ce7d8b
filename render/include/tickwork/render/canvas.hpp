// Immediate-mode 2D drawing over a view, for a HUD or for labels. What is drawn lasts one frame:
//
//   viewer.on_frame([](tw::Stage& stage) {
//     const tw::Canvas canvas = stage.canvas();
//     canvas.text({10, 10}, "Round 1");
//     canvas.pinned_to(boss, {0, 2, 0}).rect({-20, -2}, {40, 4}, {255, 0, 0});
//   });
#pragma once

#include <optional>

#include <tickwork/render/font.hpp>
#include <tickwork/render/view.hpp>
#include <tickwork/runtime/components_2d.hpp>

namespace tw {

class Stage;

namespace detail {

struct StageState;

/// Where the origin of a canvas is.
struct CanvasOrigin {
  enum class Pin : std::uint8_t { none, place, entity };

  std::optional<ViewId> view{};  ///< Empty for the canvas of the whole picture.
  Pin pin = Pin::none;
  Entity entity{};
  glm::vec3 place{0, 0, 0};  ///< A world position, or an offset from the entity.

  bool operator==(const CanvasOrigin&) const = default;
};

}  // namespace detail

/// How `Canvas::sprite` scales, rotates and tints a sprite.
struct SpriteStyle {
  glm::vec2 scale{1, 1};  ///< The size of one pixel of the sprite, in points.
  float angle = 0;        ///< In radians, clockwise.
  Color tint{};
};

/// Draws shapes, sprites and text over the next frame only, in the order of the calls. Positions and sizes are in
/// points, with y down. A canvas is a small handle, and may be used wherever its `Stage` may.
class Canvas {
 public:
  /// The size of the canvas's view, or of the whole picture. It is zero if the view has closed.
  glm::vec2 size() const;

  /// Converts a pixel of the picture, such as the cursor's, to a position on a canvas that is not pinned.
  glm::vec2 to_points(glm::vec2 pixel) const;

  /// Returns a canvas whose origin follows a world position, or an entity's position plus `offset`, as the frame shows
  /// it. That canvas draws nothing while the position is behind the camera or the entity does not exist.
  Canvas pinned_to(glm::vec3 place) const;
  Canvas pinned_to(Entity entity, glm::vec3 offset = {0, 0, 0}) const;

  /// Draws a filled or an outlined rectangle, with its edges snapped to whole pixels. A negative size extends left or
  /// up from `corner`.
  void rect(glm::vec2 corner, glm::vec2 size, Color color = {}) const;
  void outline(glm::vec2 corner, glm::vec2 size, Color color = {}, float width = 1) const;

  /// Draws a straight line, `width` points wide.
  void line(glm::vec2 from, glm::vec2 to, Color color = {}, float width = 1) const;

  /// Draws a filled circle.
  void circle(glm::vec2 center, float radius, Color color = {}) const;

  /// Draws one frame of an atlas.
  void sprite(glm::vec2 center, Sprite sprite, const SpriteStyle& style = {}) const;

  /// Draws text. A character that the font lacks shows as a box.
  void text(glm::vec2 position, std::string_view utf8, const TextStyle& style = {}) const;

 private:
  friend Stage;

  Canvas(detail::StageState& state, const detail::CanvasOrigin& origin) : state_(&state), origin_(origin) {}

  detail::StageState* state_;
  detail::CanvasOrigin origin_;
};

}  // namespace tw
