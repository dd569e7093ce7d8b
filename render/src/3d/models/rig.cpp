#include "3d/models/rig.hpp"

#include <fmt/format.h>

#include <bit>
#include <glm/matrix.hpp>
#include <map>
#include <ranges>

#include <tickwork/runtime/error.hpp>

#include "3d/models/rest_pose.hpp"

namespace tw::detail {
namespace {

using Target = ClipChannel::Target;
using Interpolation = ClipChannel::Interpolation;

constexpr int no_node = -1;

/// A place that is fixed relative to one of the table's nodes, or to the model.
struct Attachment {
  int node = no_node;
  glm::dmat4 matrix{1};
};

/// One of the table's nodes.
struct MovingNode {
  std::size_t source;
  Attachment parent;
  double distance = 0;  ///< An upper bound on its distance from the model's origin.
  double scale = 0;     ///< An upper bound on its scale.
};

/// The most by which `matrix` stretches a length: the root of a bound on the greatest eigenvalue of its square.
double stretch_of(const glm::dmat3& matrix) {
  const glm::dmat3 square = glm::transpose(matrix) * matrix;
  const glm::dvec3 sums = glm::abs(square[0]) + glm::abs(square[1]) + glm::abs(square[2]);
  return std::sqrt(std::max({sums.x, sums.y, sums.z}));
}

/// Calls `visit` with points whose hull holds every value of a channel: for a cubic one, its Bézier control points.
void for_each_extreme(const ClipChannel& channel, const auto& visit) {
  if (channel.interpolation != Interpolation::cubic) {
    for (const glm::vec4 value : channel.values) visit(value);
    return;
  }
  for (std::size_t key = 0; key < channel.times.size(); ++key) {
    const glm::vec4* triple = &channel.values[3 * key];
    visit(triple[1]);
    if (key + 1 == channel.times.size()) return;
    const float third = (channel.times[key + 1] - channel.times[key]) / 3;
    visit(triple[1] + triple[2] * third);
    visit(triple[4] - triple[3] * third);
  }
}

glm::vec4 rest_value(const Pose& rest, Target target) {
  if (target == Target::rotation) return {rest.rotation.x, rest.rotation.y, rest.rotation.z, rest.rotation.w};
  return {target == Target::position ? glm::vec3(rest.position) : glm::vec3(rest.scale), 0};
}

glm::vec4 unit_rotation(glm::vec4 rotation) {
  return std::isnormal(glm::length(rotation)) ? glm::normalize(rotation) : glm::vec4(0, 0, 0, 1);
}

void sort_by_strength(JointWeights& vertex) {
  std::array order{0, 1, 2, 3};
  const JointWeights given = vertex;
  std::ranges::sort(order, {}, [&](int i) { return std::pair(-given.weights[i], i); });
  for (int i = 0; i < 4; ++i) {
    vertex.joints[i] = given.joints[order[i]];
    vertex.weights[i] = given.weights[order[i]] / glm::dot(given.weights, glm::vec4(1));
  }
}

class RigBuilder {
 public:
  explicit RigBuilder(Model& model) : model_(model), channels_(model.nodes.size()) {
    for (const ModelClip& clip : model.clips) {
      for (const ClipChannel& channel : clip.channels) channels_[channel.node].push_back(&channel);
    }
  }

  Rig run() && {
    choose_nodes();
    for (ModelPart& part : model_.parts) bind(part);
    for (const MovingNode& node : nodes_) write_attachment(node.parent);
    for (const Attachment& joint : joints_) write_attachment(joint);
    write_clips();
    rig_.mirrors = std::ranges::any_of(nodes_, [this](const MovingNode& node) { return can_mirror(node.source); });
    rig_.table.nodes = static_cast<int>(nodes_.size());
    rig_.table.joints = static_cast<int>(joints_.size());
    return std::move(rig_);
  }

 private:
  std::vector<bool> find_followed(std::span<const std::size_t> order) const {
    std::vector<bool> followed(model_.nodes.size());
    for (const ModelPart& part : model_.parts) {
      if (part.node && part.weights.empty()) followed[*part.node] = true;
      for (const auto& [joints, weights] : part.weights) {
        for (int i = 0; i < 4; ++i) {
          if (weights[i] > 0) followed[model_.joints[joints[i]].node] = true;
        }
      }
    }
    for (const std::size_t node : std::views::reverse(order)) {
      if (const auto parent = model_.nodes[node].parent; parent && followed[node]) followed[*parent] = true;
    }
    return followed;
  }

  void choose_nodes() {
    const std::vector<std::size_t> order = parents_first(model_.nodes);
    const std::vector<bool> followed = find_followed(order);
    places_.resize(order.size());
    for (const std::size_t index : order) {
      const ModelNode& node = model_.nodes[index];
      const Attachment parent = node.parent ? places_[*node.parent] : Attachment{};
      const bool moves = followed[index] && !channels_[index].empty();
      places_[index] = moves ? Attachment{static_cast<int>(nodes_.size())}
                             : Attachment{parent.node, parent.matrix * matrix_of(node.rest)};
      if (moves) nodes_.push_back(bound_motion(index, parent));
    }
  }

  double scale_of(const Attachment& at) const {
    return stretch_of(at.matrix) * (at.node == no_node ? 1 : nodes_[at.node].scale);
  }

  /// An upper bound on a point's distance from the origin. It holds for any rotations, and so for any blend of clips.
  double farthest(const Attachment& at, glm::vec3 point) const {
    const double length = glm::length(glm::dvec3(at.matrix * glm::dvec4(point, 1)));
    return at.node == no_node ? length : nodes_[at.node].distance + nodes_[at.node].scale * length;
  }

  MovingNode bound_motion(std::size_t index, const Attachment& parent) const {
    const Pose& rest = model_.nodes[index].rest;
    double distance = farthest(parent, rest.position);
    float scale = largest_of(rest.scale);
    for (const ClipChannel* channel : channels_[index]) {
      if (channel->target == Target::position)
        for_each_extreme(*channel, [&](glm::vec3 value) { distance = std::max(distance, farthest(parent, value)); });
      if (channel->target == Target::scale)
        for_each_extreme(*channel, [&](glm::vec3 value) { scale = std::max(scale, largest_of(value)); });
    }
    return {index, parent, distance, scale * scale_of(parent)};
  }

  bool can_mirror(std::size_t node) const {
    const glm::bvec3 at_rest = glm::lessThan(glm::vec3(model_.nodes[node].rest.scale), glm::vec3(0));
    bool mirrors = false;
    for (const ClipChannel* channel : channels_[node]) {
      if (channel->target != Target::scale) continue;
      for_each_extreme(*channel,
                       [&](glm::vec3 scale) { mirrors = mirrors || glm::lessThan(scale, glm::vec3(0)) != at_rest; });
    }
    return mirrors;
  }

  /// The table's joint for `key`, which is added if it is new.
  std::uint16_t joint_for(std::size_t key, const auto& attachment) {
    const auto [known, is_new] = joint_numbers_.emplace(key, joints_.size());
    if (is_new) {
      if (joints_.size() == Model::max_joints)
        throw Error(fmt::format("the model has more joints and moving parts than the limit of {}", Model::max_joints));
      joints_.push_back(attachment());
      rig_.growth = std::max(rig_.growth, static_cast<float>(scale_of(joints_.back())));
    }
    return static_cast<std::uint16_t>(known->second);
  }

  Attachment attach(std::size_t node, const glm::dmat4& inverse_bind) const {
    return {places_[node].node, places_[node].matrix * inverse_bind};
  }

  std::uint16_t rigid_joint(std::optional<std::size_t> node) {
    if (!node) return joint_for(SIZE_MAX, [] { return Attachment{}; });
    return joint_for(model_.joints.size() + *node, [&] { return attach(*node, glm::inverse(bind_matrices_[*node])); });
  }

  void renumber(JointWeights& vertex) {
    sort_by_strength(vertex);
    for (int i = 0; i < 4; ++i) {
      const std::size_t joint = vertex.joints[i];
      const auto attachment = [&] { return attach(model_.joints[joint].node, model_.joints[joint].inverse_bind); };
      vertex.joints[i] = vertex.weights[i] > 0 ? joint_for(joint, attachment) : vertex.joints[0];
    }
  }

  void bind(ModelPart& part) {
    for (JointWeights& vertex : part.weights) renumber(vertex);
    if (part.weights.empty()) part.weights.assign(part.vertices.size(), {.joints = {rigid_joint(part.node)}});
    for (std::size_t vertex = 0; vertex < part.vertices.size(); ++vertex) {
      const auto& [joints, weights] = part.weights[vertex];
      double reach = 0;
      for (int i = 0; i < 4; ++i) reach += weights[i] * farthest(joints_[joints[i]], part.vertices[vertex].position);
      rig_.reach = std::max(rig_.reach, static_cast<float>(reach));
    }
  }

  void write(glm::vec4 numbers) { rig_.table.texels.push_back(glm::floatBitsToUint(numbers)); }

  void write_attachment(const Attachment& attachment) {
    const glm::mat4 rows = glm::transpose(attachment.matrix);
    for (int row = 0; row < 3; ++row) write(rows[row]);
    rig_.table.texels.emplace_back(static_cast<std::uint32_t>(attachment.node), 0, 0, 0);
  }

  /// Writes a channel's keys, and returns its header. A constant channel takes one key.
  glm::uvec4 write_keys(const ClipChannel& channel) {
    const bool cubic = channel.interpolation == Interpolation::cubic;
    const bool constant = !cubic && std::ranges::count(channel.values, channel.values[0]) == std::ssize(channel.values);
    const std::size_t count = constant ? 1 : channel.times.size();
    const glm::uvec4 header(rig_.table.texels.size(), count, std::bit_cast<std::uint32_t>(channel.times[0]),
                            std::bit_cast<std::uint32_t>(channel.times[count - 1]));
    for (std::size_t key = 0; key < count; ++key)
      write({channel.times[key], channel.times[std::min(key + 1, count - 1)], static_cast<int>(channel.interpolation),
             0});
    for (const glm::vec4 value : std::span(channel.values).first(cubic ? 3 * count : count))
      write(channel.target == Target::rotation && !cubic ? unit_rotation(value) : value);
    return header;
  }

  void write_clips() {
    std::vector<glm::uvec4>& texels = rig_.table.texels;
    const std::size_t first = texels.size();
    const std::size_t per_clip = 3 * nodes_.size();
    if (model_.clips.size() * nodes_.size() > Model::max_keys) {
      throw Error(fmt::format("the model's {} clips times its {} moving nodes are past the limit of {}",
                              model_.clips.size(), nodes_.size(), Model::max_keys));
    }
    texels.resize(first + (model_.clips.size() + 1) * per_clip);
    for (std::size_t i = 0; i < per_clip; ++i) {
      const auto target = static_cast<Target>(i % 3);
      const glm::vec4 value = rest_value(model_.nodes[nodes_[i / 3].source].rest, target);
      const glm::uvec4 header = write_keys({.target = target, .times = {0}, .values = {value}});
      for (std::size_t clip = 0; clip <= model_.clips.size(); ++clip) texels[first + clip * per_clip + i] = header;
    }
    for (const ModelClip& clip : model_.clips) {
      const auto number = static_cast<std::uint32_t>(rig_.clips.size() + 1);
      rig_.clips.push_back({clip.name, number, clip.seconds()});
      for (const ClipChannel& channel : clip.channels) {
        const int node = places_[channel.node].node;
        if (node == no_node || nodes_[node].source != channel.node) continue;
        const glm::uvec4 header = write_keys(channel);
        texels[first + number * per_clip + 3 * static_cast<std::size_t>(node) +
               static_cast<std::size_t>(channel.target)] = header;
      }
    }
    std::ranges::sort(rig_.clips, {}, [](const ClipEntry& clip) { return clip.name.value; });
  }

  Model& model_;
  std::vector<std::vector<const ClipChannel*>> channels_;  // Indexed by the model's node, as are the next two.
  std::vector<glm::dmat4> bind_matrices_ = bind_matrices(model_.nodes);
  std::vector<Attachment> places_;
  std::vector<MovingNode> nodes_;
  std::vector<Attachment> joints_;
  std::map<std::size_t, std::size_t> joint_numbers_;  // By the model's joint, and after those by its node.
  Rig rig_;
};

}  // namespace

Rig build_rig(Model& model) { return RigBuilder(model).run(); }

}  // namespace tw::detail
