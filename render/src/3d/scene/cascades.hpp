// Plans the sun's cascaded shadow maps.
//
// A shadow's edge shimmers if the texels slide or change size. So each map covers a bounding sphere of one slice of the
// view, whose size depends only on the lens, and the map moves only by whole texels. Slices end at fixed depths, so
// moving or zooming the camera changes which maps exist, and never the grid of any one. The exception is a view with
// fewer than four cascades, whose grids change each time that the shadow distance passes a step.
#pragma once

#include <array>

#include "3d/scene/frustum.hpp"
#include "3d/scene/scene.hpp"
#include "shared/projection.hpp"

namespace tw::detail {

struct Cascade {
  Projection projection;  ///< The sun's projection, with one pixel for each texel.
  float blend_depth = 0;  ///< Where it starts to fade into the next cascade, or into no shadow.
  float last_depth = 0;   ///< Where that fade ends.
};

struct Cascades {
  static constexpr std::size_t max_count = 4;

  std::array<Cascade, max_count> list;  ///< The nearest first.
  std::size_t count = 0;
  glm::vec2 fade{0, 1};  ///< The depths between which all shadows fade out.
};

/// A slice of the view that has no objects has no cascade.
Cascades plan_cascades(const Scene& scene, const Projection& view, const Lighting& lighting, int map_size);

/// Where an object must be for its shadow to fall on what `view` shades with the cascade at `index`.
CasterVolume caster_volume(const Projection& view, const Cascades& cascades, std::size_t index,
                           const Lighting& lighting);

/// The unit direction in which the sun's light travels.
inline glm::vec3 sun_direction(const Lighting& lighting) { return direction_or(lighting.direction, {0, -1, 0}); }

}  // namespace tw::detail
