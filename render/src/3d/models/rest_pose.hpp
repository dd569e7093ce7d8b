// Where a model's nodes and vertices are when no clip plays. Its indices must be in range.
#pragma once

#include <span>

#include <tickwork/render/model.hpp>

#include "shared/bounds.hpp"

namespace tw::detail {

glm::dmat4 matrix_of(const Pose& pose);

/// Returns the matrix that transforms normals, up to their length. It stays finite where an axis is scaled to zero.
glm::dmat3 normal_matrix(const glm::dmat3& matrix);

/// The indices of `nodes`, each after its parent's. Throws if one is its own ancestor.
std::vector<std::size_t> parents_first(std::span<const ModelNode> nodes);

/// Returns each node's bind matrix, from its space to model space. This is the rest pose with any scale of zero taken
/// as 1, so that a part which a clip grows from nothing keeps its shape.
std::vector<glm::dmat4> bind_matrices(std::span<const ModelNode> nodes);

class RestPose {
 public:
  explicit RestPose(const Model& model);

  Vertex place(const ModelPart& part, std::size_t vertex) const;

 private:
  std::vector<glm::dmat4> rigid_;   // By node, for the parts that are attached to it.
  std::vector<glm::dmat4> joints_;  // By joint.
};

}  // namespace tw::detail
