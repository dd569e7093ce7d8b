// Where a model's nodes and vertices are when no clip plays. Its indices must be in range.
#pragma once

#include <span>

#include <tickwork/render/model.hpp>

#include "shared/bounds.hpp"

namespace tw::detail {

glm::dmat4 matrix_of(const Pose& pose);

/// Takes normals where `matrix` takes surfaces, to within their length. It stays finite where an axis is squashed flat.
glm::dmat3 normal_matrix(const glm::dmat3& matrix);

/// The indices of `nodes`, each after its parent's. Throws if one is its own ancestor.
std::vector<std::size_t> parents_first(std::span<const ModelNode> nodes);

/// For each node, from its space to the model's, as the vertices that hang on it have it. That is at rest, but with a
/// scale of zero taken as 1, so that a part which a clip grows from nothing keeps its shape.
std::vector<glm::dmat4> bind_matrices(std::span<const ModelNode> nodes);

class RestPose {
 public:
  explicit RestPose(const Model& model);

  Vertex place(const ModelPart& part, std::size_t vertex) const;

 private:
  std::vector<glm::dmat4> rigid_;   // By node, for the parts that hang on it.
  std::vector<glm::dmat4> joints_;  // By joint.
};

}  // namespace tw::detail
