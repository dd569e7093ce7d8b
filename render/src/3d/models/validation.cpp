#include "3d/models/validation.hpp"

#include <fmt/format.h>

#include <map>

#include <tickwork/runtime/error.hpp>

#include "3d/models/rest_pose.hpp"
#include "shared/bounds.hpp"

namespace tw::detail {
namespace {

void require_at_most(std::size_t count, std::size_t limit, std::string_view what) {
  if (count > limit) throw Error(fmt::format("the model has {} {}, and the limit is {}", count, what, limit));
}

void validate_part(const ModelPart& part, std::size_t textures) {
  const std::size_t corners = part.indices.empty() ? part.vertices.size() : part.indices.size();
  if (corners % 3 != 0) throw Error(fmt::format("a part has {} corners, which is not three to a triangle", corners));
  for (const std::uint32_t index : part.indices) {
    if (index < part.vertices.size()) continue;
    throw Error(fmt::format("index {} is out of range for a part with {} vertices", index, part.vertices.size()));
  }
  for (const Vertex& vertex : part.vertices) {
    if (!is_finite(vertex.position)) throw Error("a vertex has a position that is not a finite number");
  }
  if (part.texture && *part.texture >= textures) {
    throw Error(fmt::format("texture {} is out of range for a model with {}", *part.texture, textures));
  }
}

void validate_texture(const Image& image) {
  if (std::min(image.width, image.height) < 1 || std::max(image.width, image.height) > Model::max_texture_size) {
    throw Error(fmt::format("a texture is {}x{}, and each side must be from 1 to {}", image.width, image.height,
                            Model::max_texture_size));
  }
  if (image.pixels.size() != static_cast<std::size_t>(image.width) * image.height) {
    throw Error(fmt::format("a texture of {}x{} has {} pixels", image.width, image.height, image.pixels.size()));
  }
}

void require_index(std::size_t index, std::size_t count, std::string_view what) {
  if (index >= count) throw Error(fmt::format("{} {} is out of range for a model with {}", what, index, count));
}

bool all_finite(glm::vec4 v) { return is_finite(v) && std::isfinite(v.w); }

bool all_finite(const glm::mat4& m) {
  return all_finite(m[0]) && all_finite(m[1]) && all_finite(m[2]) && all_finite(m[3]);
}

void validate_weights(const ModelPart& part, std::size_t joints) {
  if (!part.weights.empty() && part.weights.size() != part.vertices.size())
    throw Error(fmt::format("a part has {} vertices and {} weights", part.vertices.size(), part.weights.size()));
  for (const auto& [indices, weights] : part.weights) {
    if (glm::any(glm::lessThan(weights, glm::vec4(0))) || !std::isnormal(glm::dot(weights, glm::vec4(1))))
      throw Error("the weights of a vertex are negative, all zero, or not finite numbers");
    for (int i = 0; i < 4; ++i) {
      if (weights[i] > 0) require_index(indices[i], joints, "joint");
    }
  }
}

void validate_clips(const Model& model) {
  require_at_most(model.clips.size(), Model::max_clips, "clips");
  std::map<std::uint32_t, std::string_view> names;
  std::size_t keys = 0;
  for (const ModelClip& clip : model.clips) {
    if (clip.name.empty()) throw Error("a clip has no name");
    if (const auto [other, is_new] = names.emplace(NameHash(clip.name).value, clip.name); !is_new)
      throw Error(fmt::format("the clips {} and {} cannot be told apart; rename one", other->second, clip.name));
    for (const ClipChannel& channel : clip.channels) {
      validate_channel(channel, model.nodes.size());
      keys += channel.times.size();
    }
  }
  require_at_most(keys, Model::max_keys, "keys");
}

}  // namespace

void validate_channel(const ClipChannel& channel, std::size_t nodes) {
  require_index(channel.node, nodes, "node");
  const std::size_t keys = channel.times.size();
  const std::size_t wanted = channel.interpolation == ClipChannel::Interpolation::cubic ? 3 * keys : keys;
  if (keys == 0) throw Error("a channel has no keys");
  if (channel.values.size() != wanted)
    throw Error(fmt::format("a channel has {} values where its {} times need {}", channel.values.size(), keys, wanted));
  if (!std::ranges::all_of(channel.times, [](float time) { return std::isfinite(time); }) ||
      !std::ranges::all_of(channel.values, [](glm::vec4 value) { return all_finite(value); })) {
    throw Error("a channel has a key that is not a finite number");
  }
  if (!std::ranges::is_sorted(channel.times)) throw Error("the times of a channel are out of order");
}

void validate_rig(const Model& model) {
  if (model.clips.empty()) return;
  for (const ModelNode& node : model.nodes) {
    if (node.parent) require_index(*node.parent, model.nodes.size(), "node");
    if (!all_finite(matrix_of(node.rest))) throw Error("a node has a pose that is not of finite numbers");
  }
  parents_first(model.nodes);
  require_at_most(model.joints.size(), Model::max_joints, "joints");
  for (const ModelJoint& joint : model.joints) {
    require_index(joint.node, model.nodes.size(), "node");
    if (!all_finite(joint.inverse_bind)) throw Error("a joint has a matrix that is not of finite numbers");
  }
  for (const ModelPart& part : model.parts) {
    if (part.node) require_index(*part.node, model.nodes.size(), "node");
    validate_weights(part, model.joints.size());
  }
  validate_clips(model);
}

void validate(const Model& model) {
  std::size_t vertices = 0;
  std::size_t indices = 0;
  std::size_t texels = 0;
  for (const ModelPart& part : model.parts) {
    validate_part(part, model.textures.size());
    vertices += part.vertices.size();
    indices += part.indices.size();
  }
  for (const Texture& texture : model.textures) {
    validate_texture(texture.image);
    texels += texture.image.pixels.size();
  }
  if (vertices == 0) throw Error("the model has no triangles");
  require_at_most(vertices, Model::max_vertices, "vertices");
  require_at_most(indices, Model::max_indices, "indices");
  require_at_most(texels, Model::max_texels, "texels");
  validate_rig(model);
}

}  // namespace tw::detail
