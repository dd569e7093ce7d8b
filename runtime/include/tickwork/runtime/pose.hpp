// Placing objects in the world: the same arithmetic for the simulation, the display and the vertex shader.
// Any thread may call these functions.
#pragma once

#include <tickwork/runtime/components.hpp>

namespace tw {

/// Scale, then rotation, then position.
struct Pose {
  Position position;
  Rotation rotation;
  Scale scale;
};

/// The pose `alpha` of the way from `from` to `to`, and exactly either at 0 and 1. It turns the shortest way, by
/// normalised linear interpolation, and an axis whose scale changes sign takes the scale of `to` at once.
Pose blend(const Pose& from, const Pose& to, float alpha);

/// Where a child is whose pose relative to `parent` is `local`. Scales multiply axis by axis, so nothing shears.
Pose compose(const Pose& parent, const Pose& local);

/// The inverse of `compose`: the local pose that puts a child of `parent` at `world`.
Pose relative_to(const Pose& parent, const Pose& world);

}  // namespace tw
