#pragma once

#include <utility>
#include <vector>

#include <tickwork/render/model.hpp>

namespace tw::detail {

/// A ball with fewer triangles, for small ellipsoids.
inline constexpr Mesh coarse_ball{7};

/// The models behind the constants of `Mesh`, and `coarse_ball`.
std::vector<std::pair<Mesh, Model>> built_in_models();

/// A ball of diameter 1, cut into `slices` around its axis and `stacks` along it.
Model ball_model(int slices, int stacks);

}  // namespace tw::detail
