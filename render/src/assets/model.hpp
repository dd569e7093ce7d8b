// Readies a model for drawing, on whichever thread brings it, so that the drawing thread has only bytes to copy.
#pragma once

#include <tickwork/render/model.hpp>

namespace tw::detail {

struct PreparedModel {
  Model model;                              ///< Every part has indices and at least one triangle.
  std::vector<std::vector<Image>> mipmaps;  ///< For each texture, its levels from the whole image down to 1x1.
  std::vector<std::uint32_t> copies;        ///< For each part, how many times over its vertices and indices hold it.
  float radius = 0;                         ///< Of the ball around the origin that holds it.
  float dot_radius = 0;                     ///< Of a ball that looks as large, on average.
  glm::vec3 dot_color{1, 1, 1};             ///< Its mean colour, linear.
};

/// Throws if `model` is malformed or past its limits.
void validate(const Model& model);

/// Validates it too.
PreparedModel prepare(Model model);

}  // namespace tw::detail
