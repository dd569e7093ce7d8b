// A reference for the GPU's skinning. It follows the glTF specification directly, in doubles, and is not optimised.
#pragma once

#include <glm/gtc/matrix_transform.hpp>
#include <glm/gtc/quaternion.hpp>

#include <tickwork/render.hpp>

namespace tw::test {

struct ReferencePose {
  glm::dvec3 position;
  glm::dquat rotation;
  glm::dvec3 scale;

  static ReferencePose of(const Pose& pose) {
    return {glm::vec3(pose.position), glm::dquat(glm::quat(pose.rotation)), glm::vec3(pose.scale)};
  }
  glm::dmat4 matrix() const {
    return glm::translate(glm::dmat4(1), position) * glm::mat4_cast(rotation) * glm::scale(glm::dmat4(1), scale);
  }
};

inline glm::dquat as_quaternion(glm::dvec4 v) { return glm::normalize(glm::dquat(v.w, v.x, v.y, v.z)); }

inline glm::dvec4 reference_sample(const ClipChannel& channel, double time) {
  const bool cubic = channel.interpolation == ClipChannel::Interpolation::cubic;
  const auto value = [&](std::size_t key, int slope = 0) {
    return glm::dvec4(channel.values[cubic ? 3 * key + 1 + slope : key]);
  };
  if (time <= channel.times.front()) return value(0);
  if (time >= channel.times.back()) return value(channel.times.size() - 1);
  std::size_t key = 0;
  while (channel.times[key + 1] <= time) ++key;
  const double span = channel.times[key + 1] - channel.times[key];
  const double t = (time - channel.times[key]) / span;
  if (channel.interpolation == ClipChannel::Interpolation::step) return value(key);
  if (cubic) {
    return (2 * t * t * t - 3 * t * t + 1) * value(key) + span * (t * t * t - 2 * t * t + t) * value(key, 1) +
           (3 * t * t - 2 * t * t * t) * value(key + 1) + span * (t * t * t - t * t) * value(key + 1, -1);
  }
  if (channel.target != ClipChannel::Target::rotation) return glm::mix(value(key), value(key + 1), t);
  const glm::dquat rotation = glm::slerp(as_quaternion(value(key)), as_quaternion(value(key + 1)), t);
  return {rotation.x, rotation.y, rotation.z, rotation.w};
}

inline ReferencePose reference_node(const Model& model, std::size_t node, const Playback& playback, Duration now) {
  ReferencePose pose = ReferencePose::of(model.nodes[node].rest);
  const ModelClip* clip = model.find_clip(playback.clip);
  if (!clip) return pose;
  double time = playback.seconds_at(now);
  if (playback.loop) time = glm::mod(time, double{clip->seconds()});
  for (const ClipChannel& channel : clip->channels) {
    if (channel.node != node) continue;
    if (channel.target == ClipChannel::Target::position) pose.position = reference_sample(channel, time);
    if (channel.target == ClipChannel::Target::rotation) pose.rotation = as_quaternion(reference_sample(channel, time));
    if (channel.target == ClipChannel::Target::scale) pose.scale = reference_sample(channel, time);
  }
  return pose;
}

inline glm::dmat4 reference_matrix(const Model& model, std::size_t node, const Animation& animation, Duration now) {
  const double weight = animation.weight_at(now);
  const ReferencePose from = reference_node(model, node, animation.previous, now);
  ReferencePose to = reference_node(model, node, animation.current, now);
  if (glm::dot(from.rotation, to.rotation) < 0) to.rotation = -to.rotation;
  const ReferencePose pose{glm::mix(from.position, to.position, weight),
                           glm::normalize(from.rotation * (1 - weight) + to.rotation * weight),
                           glm::mix(from.scale, to.scale, weight)};
  const std::optional<std::size_t> parent = model.nodes[node].parent;
  return parent ? reference_matrix(model, *parent, animation, now) * pose.matrix() : pose.matrix();
}

inline glm::dmat4 reference_rigid_matrix(const Model& model, std::optional<std::size_t> node,
                                         const Animation& animation, Duration now) {
  if (!node) return glm::identity<glm::dmat4>();
  const std::size_t index = *node;
  return reference_matrix(model, index, animation, now) * glm::inverse(reference_matrix(model, index, {}, now));
}

/// The corners of a model whose parts have no indices, in its own space.
inline std::vector<glm::dvec3> reference_corners(const Model& model, const Animation& animation, Duration now) {
  std::vector<glm::dvec3> corners;
  for (const ModelPart& part : model.parts) {
    for (std::size_t i = 0; i < part.vertices.size(); ++i) {
      glm::dmat4 matrix =
          part.weights.empty() ? reference_rigid_matrix(model, part.node, animation, now) : glm::dmat4(0);
      for (int k = 0; k < 4 && !part.weights.empty(); ++k) {
        const ModelJoint& joint = model.joints[part.weights[i].joints[k]];
        const double share = part.weights[i].weights[k] / glm::dot(part.weights[i].weights, glm::vec4(1));
        matrix += share * reference_matrix(model, joint.node, animation, now) * glm::dmat4(joint.inverse_bind);
      }
      corners.emplace_back(matrix * glm::dvec4(part.vertices[i].position, 1));
    }
  }
  return corners;
}

}  // namespace tw::test
