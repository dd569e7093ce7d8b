// Makes a model's levels of detail.
#pragma once

#include <span>

#include <tickwork/render/model.hpp>

namespace tw::detail {

struct CoarseLevel {
  std::vector<ModelPart> parts;  ///< Only their vertices, indices and weights. A small one may have none left.
  float error = 0;               ///< It passes for the whole model where this length is no more than a pixel.
};

/// Ever coarser copies of `parts`, which have indices and lie within `radius` of the origin. With `keep_borders`, open
/// edges stay as they are, so that models which are laid side by side show no cracks.
std::vector<CoarseLevel> simplify(std::span<const ModelPart> parts, float radius, bool keep_borders);

}  // namespace tw::detail
