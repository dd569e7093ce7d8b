// Where a view lands in the picture, and how it maps the world onto that place.
#pragma once

#include <tickwork/render/view.hpp>

namespace tw::detail {

/// Whole pixels, from the picture's top left corner.
struct Rect {
  glm::ivec2 corner{0, 0};
  glm::ivec2 size{0, 0};

  bool empty() const { return size.x <= 0 || size.y <= 0; }
  bool contains(glm::ivec2 pixel) const {
    return pixel.x >= corner.x && pixel.y >= corner.y && pixel.x < corner.x + size.x && pixel.y < corner.y + size.y;
  }
  glm::vec2 half_size() const { return glm::vec2(size) / 2.0F; }
  glm::vec2 middle() const { return glm::vec2(corner) + half_size(); }
  Rect grown(int margin) const { return {corner - margin, size + 2 * margin}; }
};

/// The part of a picture of `pixels` that `viewport` covers, at `scale` pixels to a point.
Rect place(const Viewport& viewport, glm::ivec2 pixels, float scale);

/// A camera, fitted to a rectangle of pixels.
struct Optics {
  Rect rect;
  glm::mat4 to_eye{1};
  bool perspective = true;
  float focal = 1;  ///< Pixels to a unit, at a depth of 1.
  float near_plane = 1;
  float far_plane = 2;  ///< For an orthographic view. A perspective one has no end.

  /// From eye space onto a viewport that is `margin` pixels larger than `rect` on every side.
  glm::mat4 projection(int margin = 0) const;

  float pixels_per_unit(float depth) const { return perspective ? focal / depth : focal; }
};

/// A `near_plane` of 0 is chosen from the distance to the target. A camera that looks along its own `up`, or at its own
/// position, is given a direction, and a lens out of range is brought into it.
Optics focus(const Camera& camera, Rect rect, float near_plane = 0);

/// The field of view that `focus` uses for `lens`.
float field_of_view(const Lens& lens);

/// `vector` with a length of 1, or `fallback` if it has no direction.
glm::vec3 direction_or(glm::vec3 vector, glm::vec3 fallback);

}  // namespace tw::detail
