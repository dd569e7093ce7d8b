// Draws over a view, for one frame:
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

  std::optional<ViewId> view{};  ///< None for the whole picture.
  Pin pin = Pin::none;
  Entity entity{};
  glm::vec3 place{0, 0, 0};  ///< In the world, or from the entity.

  bool operator==(const CanvasOrigin&) const = default;
};

}  // namespace detail

struct SpriteStyle {
  glm::vec2 scale{1, 1};  ///< Points to one of its pixels.
  float angle = 0;        ///< In radians, clockwise.
  Color tint{};
};

/// Positions and sizes are in points, with y down. What is drawn shows in the next picture only, in the order of the
/// calls. It is a small handle, which may be used wherever its `Stage` may.
class Canvas {
 public:
  /// That of its view, or of the picture. Zero if the view has closed.
  glm::vec2 size() const;

  /// Where a pixel of the picture, such as the cursor's, is on a canvas that is not pinned.
  glm::vec2 to_points(glm::vec2 pixel) const;

  /// A canvas whose origin is wherever the frame shows a place in the world, or an entity's position plus `offset`.
  /// It draws nothing while that is behind the camera, or the entity is not there.
  Canvas pinned_to(glm::vec3 place) const;
  Canvas pinned_to(Entity entity, glm::vec3 offset = {0, 0, 0}) const;

  /// These two have their edges on whole pixels. A negative size reaches left or up from `corner`.
  void rect(glm::vec2 corner, glm::vec2 size, Color color = {}) const;
  void outline(glm::vec2 corner, glm::vec2 size, Color color = {}, float width = 1) const;

  void line(glm::vec2 from, glm::vec2 to, Color color = {}, float width = 1) const;
  void circle(glm::vec2 center, float radius, Color color = {}) const;
  void sprite(glm::vec2 center, Sprite sprite, const SpriteStyle& style = {}) const;

  /// A character that the font lacks shows as a box.
  void text(glm::vec2 position, std::string_view utf8, const TextStyle& style = {}) const;

 private:
  friend Stage;

  Canvas(detail::StageState& state, const detail::CanvasOrigin& origin) : state_(&state), origin_(origin) {}

  detail::StageState* state_;
  detail::CanvasOrigin origin_;
};

}  // namespace tw
