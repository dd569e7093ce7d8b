// Makes a model's levels of detail.
#pragma once

#include <tickwork/render/model.hpp>

namespace tw::detail {

struct LodLevel {
  std::vector<ModelPart> parts;  ///< Only vertices, indices and weights are set. A small part may be empty.
  float error = 0;               ///< The level can replace the full model where this length is at most a pixel.
  bool baked = false;            ///< Whether its vertices have the textures' colours, and no normals.
};

/// Returns ever coarser copies of a model that lies within `radius` of the origin. The model's parts must have indices,
/// and any weights must have the strongest first.
std::vector<LodLevel> generate_lods(const Model& model, float radius);

}  // namespace tw::detail
