// Decides what the sun's shadow maps cover.
//
// A shadow's edge crawls if the texels slide or change size. So each map covers a ball around one slice of the view,
// whose size follows from the lens alone, and moves only by whole texels. Slices end at fixed depths,
// so that moving or zooming the camera changes which maps there are, and never the grid of any one.
#pragma once

#include <array>

#include "3d/scene/scene.hpp"
#include "shared/projection.hpp"

namespace tw::detail {

struct Cascade {
  Projection projection;  ///< The sun's, with a pixel to each texel.
  float blend_depth = 0;  ///< From here it gives way to the next cascade, or to no shadow,
  float last_depth = 0;   ///< and here it has.
};

struct Cascades {
  static constexpr std::size_t max_count = 4;

  std::array<Cascade, max_count> list;  ///< The nearest first.
  std::size_t count = 0;
  glm::vec2 fade{0, 1};  ///< The depths between which all shadows fade out.
};

/// A slice of the view that has no objects has no cascade.
Cascades plan_cascades(const Scene& scene, const Projection& view, const Lighting& lighting, int map_size);

/// The way that the sun's light travels, with a length of 1.
inline glm::vec3 sun_direction(const Lighting& lighting) { return direction_or(lighting.direction, {0, -1, 0}); }

}  // namespace tw::detail
