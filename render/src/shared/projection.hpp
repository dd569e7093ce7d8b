// Where a view lands in the picture, and how it maps the world onto that place.
#pragma once

#include <tickwork/render/view.hpp>
#include <tickwork/runtime/components_2d.hpp>

#include "shared/bounds.hpp"
#include "shared/rect.hpp"

namespace tw::detail {

/// Returns the rectangle that `viewport` covers in a picture of `pixels`, at `scale` pixels per point.
Rect viewport_rect(const Viewport& viewport, glm::ivec2 pixels, float scale);

/// A camera, fitted to a rectangle of pixels.
struct Projection {
  Rect rect;
  glm::mat4 to_eye{1};
  bool perspective = true;
  float focal = 1;  ///< Pixels per unit, at a depth of 1.
  float near_plane = 1;
  float far_plane = 2;  ///< Only for an orthographic view. A perspective view's is at infinity.
  float target_depth = 1;
  bool depth_clamp = false;  ///< Whether geometry nearer than the near plane is drawn too, for shadow maps.

  /// The matrix from eye space to clip space, for a viewport that is `margin` pixels larger than `rect` on every side.
  glm::mat4 matrix(int margin = 0) const;

  /// Nothing at a lesser depth is drawn.
  float least_depth() const { return depth_clamp ? std::numeric_limits<float>::lowest() : near_plane; }

  float pixels_per_unit(float depth) const { return perspective ? focal / depth : focal; }

  bool operator==(const Projection&) const = default;
};

/// A 2D camera, fitted to a rectangle of pixels.
struct Projection2D {
  Rect rect;
  glm::dvec2 center{0, 0};
  double scale = 1;  ///< Pixels per unit.

  /// Where in the picture the origin of a layer lands. It is a whole pixel.
  glm::dvec2 origin(const Layer& layer = {}) const {
    const glm::dvec2 home = glm::dvec2(rect.middle()) + glm::dvec2(layer.anchor * rect.half_size());
    return glm::floor(home - center * (layer.parallax * scale) + 0.5);
  }

  glm::dvec2 to_pixel(glm::vec3 at, const Layer& layer = {}) const { return origin(layer) + glm::dvec2(at) * scale; }

  /// The matrix from world space to clip space, for a viewport of `rect`.
  glm::mat4 matrix() const;

  bool operator==(const Projection2D&) const = default;
};

/// Fits a 2D camera to `rect`. The zoom is clamped to its range, and a centre that is not finite becomes the origin.
Projection2D make_projection(const Camera2D& camera, Rect rect);

/// Fits a 3D camera to `rect`. A `near_plane` of 0 is derived from the distance to the target. A camera that looks
/// along its own `up`, or at its own position, gets a default direction, and the lens is clamped to its range.
Projection make_projection(const Camera& camera, Rect rect, float near_plane = 0);

/// The field of view that `make_projection` uses for `lens`.
float field_of_view(const Lens& lens);

}  // namespace tw::detail
