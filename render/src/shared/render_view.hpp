// What one frame shows besides its objects, as plain values that can be compared with the last frame's.
#pragma once

#include <optional>
#include <span>

#include <tickwork/render/picking.hpp>

#include "shared/projection.hpp"

namespace tw::detail {

/// One view, with its camera resolved for one frame.
struct RenderView {
  ViewId id{};
  Projection projection;                        ///< A 2D view uses only its rectangle.
  std::optional<Projection2D> projection_2d{};  ///< Set for a 2D view.
  Color background;
  Color border;
  int border_width = 0;  ///< In pixels.
  LayerMask layers{};
  bool shadows = true;

  /// Whether the background is fully opaque, and whether it is fully transparent.
  bool opaque() const { return background.a == 255; }
  bool clear() const { return background.a == 0; }

  /// The rectangle inside the border.
  Rect inside() const { return projection.rect.grown(-border_width); }

  /// Project to and from pixels of the picture. Only a 2D view uses `layer`.
  std::optional<glm::dvec2> to_pixel(glm::vec3 place, const Layer& layer = {}) const;
  Ray ray(glm::vec2 pixel, const Layer& layer = {}) const;

  /// Returns the world position that a 3D view shows at `pixel`, `depth` ahead of its eye.
  glm::vec3 place_at(glm::vec2 pixel, float depth) const;

  bool operator==(const RenderView&) const = default;
};

struct LineEnd {
  glm::vec3 position;
  Color color;

  bool operator==(const LineEnd&) const = default;
};

/// The selection ring, given as the sphere in the world that it surrounds.
struct Ring {
  glm::vec3 center;
  float radius;
  Color color;
  float width;  ///< In pixels.
  Layer layer{};

  /// The ring's radius in pixels, at `scale` pixels per unit.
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
