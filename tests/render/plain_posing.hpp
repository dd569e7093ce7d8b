// Poses a model as the glTF specification says, in doubles and with no thought of speed, for the GPU to agree with.
#pragma once

#include <glm/gtc/matrix_transform.hpp>
#include <glm/gtc/quaternion.hpp>

#include <tickwork/render.hpp>

namespace tw::test {

struct PlainPose {
  glm::dvec3 position;
  glm::dquat rotation;
  glm::dvec3 scale;

  static PlainPose of(const Pose& pose) {
    return {glm::vec3(pose.position), glm::dquat(glm::quat(pose.rotation)), glm::vec3(pose.scale)};
  }
  glm::dmat4 matrix() const {
    return glm::translate(glm::dmat4(1), position) * glm::mat4_cast(rotation) * glm::scale(glm::dmat4(1), scale);
  }
};

inline glm::dquat as_quaternion(glm::dvec4 v) { return glm::normalize(glm::dquat(v.w, v.x, v.y, v.z)); }

inline glm::dvec4 plain_sample(const ClipChannel& channel, double time) {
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
  const glm::dquat turn = glm::slerp(as_quaternion(value(key)), as_quaternion(value(key + 1)), t);
  return {turn.x, turn.y, turn.z, turn.w};
}

inline PlainPose plain_node(const Model& model, std::size_t node, const Playback& playback, Duration now) {
  PlainPose pose = PlainPose::of(model.nodes[node].rest);
  const ModelClip* clip = model.find_clip(playback.clip);
  if (!clip) return pose;
  double time = playback.seconds_at(now);
  if (playback.loop) time = glm::mod(time, double{clip->seconds()});
  for (const ClipChannel& channel : clip->channels) {
    if (channel.node != node) continue;
    if (channel.target == ClipChannel::Target::position) pose.position = plain_sample(channel, time);
    if (channel.target == ClipChannel::Target::rotation) pose.rotation = as_quaternion(plain_sample(channel, time));
    if (channel.target == ClipChannel::Target::scale) pose.scale = plain_sample(channel, time);
  }
  return pose;
}

inline glm::dmat4 plain_matrix(const Model& model, std::size_t node, const Animation& animation, Duration now) {
  const double weight = animation.weight_at(now);
  const PlainPose from = plain_node(model, node, animation.previous, now);
  PlainPose to = plain_node(model, node, animation.current, now);
  if (glm::dot(from.rotation, to.rotation) < 0) to.rotation = -to.rotation;
  const PlainPose pose{glm::mix(from.position, to.position, weight),
                       glm::normalize(from.rotation * (1 - weight) + to.rotation * weight),
                       glm::mix(from.scale, to.scale, weight)};
  const std::optional<std::size_t> parent = model.nodes[node].parent;
  return parent ? plain_matrix(model, *parent, animation, now) * pose.matrix() : pose.matrix();
}

inline glm::dmat4 plain_rigid_matrix(const Model& model, std::optional<std::size_t> node, const Animation& animation,
                                     Duration now) {
  if (!node) return glm::identity<glm::dmat4>();
  const std::size_t index = *node;
  return plain_matrix(model, index, animation, now) * glm::inverse(plain_matrix(model, index, {}, now));
}

/// The corners of a model whose parts have no indices, in its own space.
inline std::vector<glm::dvec3> plain_corners(const Model& model, const Animation& animation, Duration now) {
  std::vector<glm::dvec3> corners;
  for (const ModelPart& part : model.parts) {
    for (std::size_t i = 0; i < part.vertices.size(); ++i) {
      glm::dmat4 matrix = part.weights.empty() ? plain_rigid_matrix(model, part.node, animation, now) : glm::dmat4(0);
      for (int k = 0; k < 4 && !part.weights.empty(); ++k) {
        const ModelJoint& joint = model.joints[part.weights[i].joints[k]];
        const double share = part.weights[i].weights[k] / glm::dot(part.weights[i].weights, glm::vec4(1));
        matrix += share * plain_matrix(model, joint.node, animation, now) * glm::dmat4(joint.inverse_bind);
      }
      corners.emplace_back(matrix * glm::dvec4(part.vertices[i].position, 1));
    }
  }
  return corners;
}

}  // namespace tw::test
