#pragma once

#include <tickwork/render/model.hpp>

#include "3d/gltf/primitive.hpp"

namespace tw::detail::gltf {

/// Adds the joints of a file's skins to a model that has its nodes. It throws with the cause.
class SkinReader {
 public:
  SkinReader(Document& document, Model& model) : document_(document), model_(model) {}

  /// Gives `part` the weights of `primitive`, and returns the matrix that takes its vertices to model space. Returns
  /// nothing if the primitive has no weights.
  std::optional<glm::mat4> apply(std::size_t skin, const Primitive& primitive, ModelPart& part);

 private:
  struct Skin {
    std::size_t first_joint;
    glm::mat4 to_model;
  };

  std::vector<JointWeights> read_weights(const Primitive& primitive, std::size_t joints);
  Skin add_skin(const Json& skin, std::size_t reference_joint);

  Document& document_;
  Model& model_;
  std::map<std::size_t, Skin> skins_;
  std::vector<glm::dmat4> bind_matrices_;  // By node, once a skin needs them.
};

}  // namespace tw::detail::gltf
