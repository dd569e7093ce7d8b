#include "3d/models/rest_pose.hpp"

#include <fmt/format.h>

#include <glm/gtc/matrix_transform.hpp>
#include <glm/gtc/quaternion.hpp>

#include <tickwork/runtime/error.hpp>

namespace tw::detail {
namespace {

std::vector<glm::dmat4> model_matrices(std::span<const ModelNode> nodes, bool unsquashed) {
  std::vector<glm::dmat4> matrices(nodes.size());
  for (const std::size_t index : parents_first(nodes)) {
    const auto& [name, parent, rest] = nodes[index];
    Pose pose = rest;
    if (unsquashed) pose.scale += glm::vec3(glm::equal(glm::vec3(rest.scale), glm::vec3(0)));
    matrices[index] = parent ? matrices[*parent] * matrix_of(pose) : matrix_of(pose);
  }
  return matrices;
}

}  // namespace

glm::dmat4 matrix_of(const Pose& pose) {
  const glm::dmat4 rotation = glm::mat4_cast(glm::normalize(glm::dquat(glm::quat(pose.rotation))));
  return glm::scale(glm::translate(glm::dmat4(1), glm::dvec3(glm::vec3(pose.position))) * rotation,
                    glm::dvec3(glm::vec3(pose.scale)));
}

glm::dmat3 normal_matrix(const glm::dmat3& matrix) {
  const glm::dmat3 cofactors(glm::cross(matrix[1], matrix[2]), glm::cross(matrix[2], matrix[0]),
                             glm::cross(matrix[0], matrix[1]));
  const double determinant = glm::determinant(matrix);
  return std::isnormal(determinant) ? cofactors / determinant : cofactors;
}

std::vector<std::size_t> parents_first(std::span<const ModelNode> nodes) {
  enum class Mark : std::uint8_t { unseen, on_path, listed };
  std::vector<Mark> marks(nodes.size());
  std::vector<std::size_t> order;
  for (std::size_t start = 0; start < nodes.size(); ++start) {
    const auto path_start = std::ssize(order);
    for (std::optional node = start; node && marks[*node] != Mark::listed; node = nodes[*node].parent) {
      if (std::exchange(marks[*node], Mark::on_path) == Mark::on_path)
        throw Error(fmt::format("node {} is its own ancestor", *node));
      order.push_back(*node);
    }
    std::reverse(order.begin() + path_start, order.end());
    for (const std::size_t node : std::span(order).subspan(path_start)) marks[node] = Mark::listed;
  }
  return order;
}

std::vector<glm::dmat4> bind_matrices(std::span<const ModelNode> nodes) { return model_matrices(nodes, true); }

RestPose::RestPose(const Model& model) : rigid_(model_matrices(model.nodes, false)) {
  for (const ModelJoint& joint : model.joints) joints_.push_back(rigid_[joint.node] * glm::dmat4(joint.inverse_bind));
  const std::vector<glm::dmat4> bind = bind_matrices(model.nodes);
  for (std::size_t node = 0; node < rigid_.size(); ++node) rigid_[node] *= glm::inverse(bind[node]);
}

Vertex RestPose::place(const ModelPart& part, std::size_t vertex) const {
  glm::dmat4 matrix = part.node ? rigid_[*part.node] : glm::dmat4(1);
  if (!part.weights.empty()) {
    const auto& [joints, weights] = part.weights[vertex];
    const double sum = glm::dot(weights, glm::vec4(1));
    matrix = glm::dmat4(0);
    for (int i = 0; i < 4; ++i) {
      if (weights[i] > 0) matrix += joints_[joints[i]] * (weights[i] / sum);
    }
  }
  Vertex placed = part.vertices[vertex];
  placed.position = matrix * glm::dvec4(placed.position, 1);
  placed.normal = direction_or(normal_matrix(matrix) * glm::dvec3(placed.normal), {0, 0, 0});
  return placed;
}

}  // namespace tw::detail
