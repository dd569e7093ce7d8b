// Makes a model's levels of detail.
#pragma once

#include <tickwork/render/model.hpp>

namespace tw::detail {

struct LodLevel {
  std::vector<ModelPart> parts;  ///< Only their vertices, indices and weights. A small one may have none left.
  float error = 0;               ///< It passes for the whole model where this length is no more than a pixel.
  bool baked = false;            ///< Whether its vertices have the textures' colours, and no normals.
};

/// Ever coarser copies of a model that lies within `radius` of the origin. Its parts have indices, and any weights have
/// the strongest first.
std::vector<LodLevel> generate_lods(const Model& model, float radius);

}  // namespace tw::detail
