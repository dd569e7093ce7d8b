// Placing objects in the world: the same arithmetic for the simulation, the display and the vertex shader.
// Any thread may call these functions.
#pragma once

#include <tickwork/runtime/components.hpp>

namespace tw {

/// An object's transform. The scale is applied first, then the rotation, then the position.
struct Pose {
  Position position;
  Rotation rotation;
  Scale scale;
};

/// Interpolates `alpha` of the way from `from` to `to`, and returns exactly those at 0 and 1. Rotation takes the
/// shortest arc, by normalised linear interpolation. An axis whose scale changes sign takes the scale of `to` at once.
Pose blend(const Pose& from, const Pose& to, float alpha);

/// The world pose of a child whose pose relative to `parent` is `local`. Scales multiply axis by axis, so nothing
/// shears.
Pose compose(const Pose& parent, const Pose& local);

/// The inverse of `compose`: the local pose that puts a child of `parent` at `world`.
Pose relative_to(const Pose& parent, const Pose& world);

}  // namespace tw
