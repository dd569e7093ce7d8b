// What one frame shows besides its objects, as plain values that can be compared with the last frame's.
#pragma once

#include <optional>
#include <span>

#include <tickwork/render/picking.hpp>

#include "shared/projection.hpp"

namespace tw::detail {

/// One view, as one frame has it.
struct RenderView {
  ViewId id{};
  Projection projection;                        ///< Of a 2D view, only the rectangle.
  std::optional<Projection2D> projection_2d{};  ///< Set for a 2D view.
  Color background;
  Color border;
  int border_width = 0;  ///< In pixels.
  Layers layers{};
  bool shadows = true;

  /// Whether it hides all that is beneath it, and whether it hides nothing but behind its objects.
  bool opaque() const { return background.a == 255; }
  bool clear() const { return background.a == 0; }

  /// What its border leaves.
  Rect inside() const { return projection.rect.grown(-border_width); }

  /// These take and give pixels of the picture. Only a 2D view looks at `layer`.
  std::optional<glm::dvec2> to_pixel(glm::vec3 place, const Layer& layer = {}) const;
  Ray ray(glm::vec2 pixel, const Layer& layer = {}) const;

  /// The place that a 3D view shows at `pixel`, `depth` ahead of its eye.
  glm::vec3 place_at(glm::vec2 pixel, float depth) const;

  bool operator==(const RenderView&) const = default;
};

struct LineEnd {
  glm::vec3 position;
  Color color;

  bool operator==(const LineEnd&) const = default;
};

/// A ball in the world to draw a ring around.
struct Ring {
  glm::vec3 center;
  float radius;
  Color color;
  float width;  ///< In pixels.
  Layer layer{};

  /// The ring's own radius in pixels, where a unit is `scale` of them.
  float pixels(float scale) const { return 1.1F * radius * scale + 3 * width; }

  bool operator==(const Ring&) const = default;
};

/// What all the views of a frame show besides its objects.
struct Extras {
  Lighting lighting;
  std::span<const LineEnd> lines;
  std::optional<Ring> ring;
};

}  // namespace tw::detail
