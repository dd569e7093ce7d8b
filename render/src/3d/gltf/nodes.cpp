#include "3d/gltf/nodes.hpp"

#include <glm/gtc/matrix_transform.hpp>
#include <glm/gtc/quaternion.hpp>
#include <glm/gtc/type_ptr.hpp>
#include <set>

#include "3d/gltf/accessor.hpp"
#include "3d/models/validation.hpp"

namespace tw::detail::gltf {
namespace {

/// It uses doubles, because a file's large offsets may cancel each other.
struct Transform {
  glm::dvec3 translation;
  glm::dquat rotation;
  glm::dvec3 scale;
};

bool has_matrix(const Json& node) { return !member(node, "matrix").empty(); }

glm::dmat4 given_matrix(const Json& node) { return glm::make_mat4(numbers_or<16>(node, "matrix", {}).data()); }

Transform given_transform(const Json& node) {
  const auto [x, y, z, w] = numbers_or<4>(node, "rotation", {0, 0, 0, 1});
  return {glm::make_vec3(numbers_or<3>(node, "translation", {}).data()), glm::normalize(glm::dquat(w, x, y, z)),
          glm::make_vec3(numbers_or<3>(node, "scale", {1, 1, 1}).data())};
}

Transform decompose(const glm::dmat4& matrix) {
  glm::dmat3 axes(matrix);
  glm::dvec3 scale(glm::length(axes[0]), glm::length(axes[1]), glm::length(axes[2]));
  if (glm::determinant(axes) < 0) scale.x = -scale.x;
  for (int axis = 0; axis < 3; ++axis) axes[axis] = scale[axis] == 0 ? glm::dmat3(1)[axis] : axes[axis] / scale[axis];
  return {matrix[3], glm::normalize(glm::quat_cast(axes)), scale};
}

Pose rest_pose_of(const Json& node) {
  const Transform transform = has_matrix(node) ? decompose(given_matrix(node)) : given_transform(node);
  return {glm::vec3(transform.translation), glm::quat(transform.rotation), glm::vec3(transform.scale)};
}

std::optional<ClipChannel::Target> target_named(const std::string& path) {
  if (path == "translation") return ClipChannel::Target::position;
  if (path == "rotation") return ClipChannel::Target::rotation;
  if (path == "scale") return ClipChannel::Target::scale;
  return std::nullopt;
}

ClipChannel::Interpolation interpolation_named(const std::string& name) {
  if (name == "LINEAR") return ClipChannel::Interpolation::linear;
  if (name == "STEP") return ClipChannel::Interpolation::step;
  if (name == "CUBICSPLINE") return ClipChannel::Interpolation::cubic;
  throw Error(fmt::format("'{}' is not one of glTF's interpolations", name));
}

std::vector<ClipChannel> read_channels(Document& document, const Json& animation, std::size_t& keys) {
  std::vector<ClipChannel> channels;
  for (const Json& json : member(animation, "channels")) {
    const auto path = value_or<std::string>(member(json, "target"), "path", "");
    const std::optional<std::size_t> node = optional_integer(member(json, "target"), "node");
    const std::optional<ClipChannel::Target> target = target_named(path);
    if (path == "weights") document.warn("morph targets keep their default weights, and clips do not move them");
    if (!node || !target) continue;

    const Json& sampler = member(animation, "samplers").at(integer_at(json, "sampler"));
    ClipChannel channel{
        .node = *node,
        .target = *target,
        .times = read_array(document, integer_at(sampler, "input")).numbers,
        .interpolation = interpolation_named(value_or<std::string>(sampler, "interpolation", "LINEAR"))};
    add_within_limit(keys, channel.times.size(), Model::max_keys, "keys");
    const Array values = read_array(document, integer_at(sampler, "output"));
    for (std::size_t i = 0; i < values.size(); ++i) channel.values.push_back(values[i]);
    validate_channel(channel, member(document.root(), "nodes").size());
    channels.push_back(std::move(channel));
  }
  return channels;
}

}  // namespace

glm::dmat4 matrix_of(const Json& node, bool unsquashed) {
  if (has_matrix(node)) return given_matrix(node);
  Transform transform = given_transform(node);
  if (unsquashed) transform.scale += glm::dvec3(glm::equal(transform.scale, glm::dvec3(0)));
  return glm::scale(glm::translate(glm::dmat4(1), transform.translation) * glm::mat4_cast(transform.rotation),
                    transform.scale);
}

std::vector<ModelNode> read_nodes(const Document& document) {
  std::vector<ModelNode> nodes(member(document.root(), "nodes").size());
  for (std::size_t index = 0; index < nodes.size(); ++index) {
    const Json& json = document.item("nodes", index, "node");
    nodes[index].name = value_or<std::string>(json, "name", "");
    nodes[index].rest = rest_pose_of(json);
    for (const Json& entry : member(json, "children")) {
      const std::size_t child = to_integer(entry, "children");
      document.item("nodes", child, "node");
      if (std::exchange(nodes[child].parent, index)) throw Error(fmt::format("node {} has two parents", child));
    }
  }
  return nodes;
}

std::vector<ModelClip> read_clips(Document& document) {
  std::vector<ModelClip> clips;
  std::set<std::uint32_t> taken;
  std::size_t keys = 0;
  for (std::size_t index = 0; index < member(document.root(), "animations").size(); ++index) {
    const Json& animation = document.item("animations", index, "animation");
    auto name = value_or<std::string>(animation, "name", "");
    if (name.empty()) name = std::to_string(index);
    while (!taken.insert(NameHash(name).value).second) name += fmt::format(".{}", index);
    try {
      clips.push_back({name, read_channels(document, animation, keys)});
    } catch (const std::exception& error) {
      document.warn(fmt::format("the clip {} is left out: {}", name, error.what()));
    }
  }
  return clips;
}

}  // namespace tw::detail::gltf
