#include "3d/gltf/skins.hpp"

#include <glm/gtc/type_ptr.hpp>

#include "3d/models/rest_pose.hpp"

namespace tw::detail::gltf {
namespace {

/// Puts `joint` in place of the weakest of four, if it is stronger. Returns the weight that is lost.
float keep_strongest(JointWeights& kept, std::uint16_t joint, float weight) {
  const auto weakest = static_cast<int>(std::min_element(&kept.weights.x, &kept.weights.x + 4) - &kept.weights.x);
  if (weight <= kept.weights[weakest]) return weight;
  kept.joints[weakest] = joint;
  return std::exchange(kept.weights[weakest], weight);
}

}  // namespace

std::vector<JointWeights> SkinReader::read_weights(const Primitive& primitive, std::size_t joints) {
  std::vector<JointWeights> kept;
  float most_lost = 0;
  for (int set = 0;; ++set) {
    const Array indices = primitive.attribute(fmt::format("JOINTS_{}", set));
    const Array weights = primitive.attribute(fmt::format("WEIGHTS_{}", set));
    if (indices.empty() || weights.empty()) break;
    if (indices.width != 4 || weights.width != 4) throw Error("the joints and weights of a mesh are not in fours");
    kept.resize(weights.size(), {.weights = glm::vec4(0)});
    for (std::size_t i = 0; i < weights.numbers.size(); ++i) {
      const float joint = indices.numbers[i];
      if (!(weights.numbers[i] > 0)) continue;
      const bool in_range = joint >= 0 && joint < static_cast<float>(joints);
      if (!in_range) throw Error(fmt::format("joint {} is out of range for a skin with {}", joint, joints));
      most_lost =
          std::max(most_lost, keep_strongest(kept[i / 4], static_cast<std::uint16_t>(joint), weights.numbers[i]));
    }
  }
  if (most_lost > 0) document_.warn("a vertex follows only its four strongest joints");
  return kept;
}

// A file's skinned vertices may be in any space, such as that of their quantised integers. One joint's rest matrix
// takes them to model space, and each inverse bind matrix is adjusted to undo that.
SkinReader::Skin SkinReader::add_skin(const Json& skin, std::size_t reference_joint) {
  const Json& nodes = member(skin, "joints");
  const std::optional<std::size_t> accessor = optional_integer(skin, "inverseBindMatrices");
  const Array matrices = accessor ? read_array(document_, *accessor) : Array{};
  if (accessor && (matrices.width != 16 || matrices.size() < nodes.size()))
    throw Error(fmt::format("a skin has {} joints, and fewer inverse bind matrices", nodes.size()));
  std::size_t total = model_.joints.size();
  add_within_limit(total, nodes.size(), Model::max_joints, "joints");

  const auto joint_at = [&](std::size_t index) {
    const std::size_t node = to_integer(nodes.at(index), "joints");
    document_.item("nodes", node, "node");
    return ModelJoint{node, accessor ? glm::make_mat4(&matrices.numbers[16 * index]) : glm::mat4(1)};
  };
  if (bind_matrices_.empty()) bind_matrices_ = bind_matrices(model_.nodes);
  const ModelJoint reference = joint_at(reference_joint);
  glm::dmat4 to_model = bind_matrices_[reference.node] * glm::dmat4(reference.inverse_bind);
  if (!std::isnormal(glm::determinant(to_model))) to_model = glm::dmat4(1);

  const Skin added{model_.joints.size(), to_model};
  for (std::size_t index = 0; index < nodes.size(); ++index) {
    const ModelJoint joint = joint_at(index);
    model_.joints.push_back({joint.node, glm::dmat4(joint.inverse_bind) * glm::inverse(to_model)});
  }
  return added;
}

std::optional<glm::mat4> SkinReader::apply(std::size_t skin, const Primitive& primitive, ModelPart& part) {
  const Json& json = document_.item("skins", skin, "skin");
  if (member(json, "joints").empty()) throw Error(fmt::format("skin {} has no joints", skin));
  part.weights = read_weights(primitive, member(json, "joints").size());
  if (part.weights.empty()) return std::nullopt;
  if (!skins_.contains(skin)) skins_.emplace(skin, add_skin(json, part.weights.front().joints.front()));
  const Skin& known = skins_.at(skin);
  for (JointWeights& vertex : part.weights) {
    if (vertex.weights == glm::vec4(0)) vertex = {};  // An exporter's stray vertex follows the first joint.
    for (std::uint16_t& joint : vertex.joints) joint = static_cast<std::uint16_t>(joint + known.first_joint);
  }
  return known.to_model;
}

}  // namespace tw::detail::gltf
