#include <glm/ext/quaternion_common.hpp>
#include <glm/ext/quaternion_geometric.hpp>
#include <glm/gtc/quaternion.hpp>

#include <tickwork/runtime/pose.hpp>

namespace tw {
namespace {

float blend_scale(float from, float to, float alpha) { return from * to < 0 ? to : from + (to - from) * alpha; }

/// A parent that is scaled to nothing leaves no trace of the child's own value, so any finite one will do.
glm::vec3 unscale(const glm::vec3& value, const glm::vec3& scale) {
  const auto divide = [](float a, float b) { return b == 0 ? a : a / b; };
  return {divide(value.x, scale.x), divide(value.y, scale.y), divide(value.z, scale.z)};
}

}  // namespace

Pose blend(const Pose& from, const Pose& to, float alpha) {
  if (alpha <= 0) return from;
  if (alpha >= 1) return to;
  const glm::quat& start = from.rotation;
  const glm::quat end = to.rotation * (glm::dot(start, glm::quat(to.rotation)) < 0 ? -1.0F : 1.0F);
  return {from.position + (to.position - from.position) * alpha,
          start == end ? end : glm::normalize(start * (1 - alpha) + end * alpha),
          {blend_scale(from.scale.x, to.scale.x, alpha), blend_scale(from.scale.y, to.scale.y, alpha),
           blend_scale(from.scale.z, to.scale.z, alpha)}};
}

Pose compose(const Pose& parent, const Pose& local) {
  return {parent.position + parent.rotation * (parent.scale * local.position), parent.rotation * local.rotation,
          parent.scale * local.scale};
}

Pose relative_to(const Pose& parent, const Pose& world) {
  const glm::quat undo = glm::conjugate(parent.rotation);
  return {unscale(undo * (world.position - parent.position), parent.scale), undo * world.rotation,
          unscale(world.scale, parent.scale)};
}

}  // namespace tw
