#include <glm/ext/quaternion_common.hpp>
#include <glm/ext/quaternion_geometric.hpp>
#include <glm/gtc/quaternion.hpp>

#include <tickwork/runtime/detail/interpolation.hpp>
#include <tickwork/runtime/pose.hpp>

namespace tw {
namespace {

/// If a parent's scale is zero, the child's own value cannot be recovered, so any finite value will do.
glm::vec3 unscale(const glm::vec3& value, const glm::vec3& scale) {
  const auto divide = [](float a, float b) { return b == 0 ? a : a / b; };
  return {divide(value.x, scale.x), divide(value.y, scale.y), divide(value.z, scale.z)};
}

}  // namespace

glm::quat detail::blend_rotation(const glm::quat& from, const glm::quat& to, float alpha) {
  if (alpha <= 0) return from;
  if (alpha >= 1) return to;
  const glm::quat end = to * (glm::dot(from, to) < 0 ? -1.0F : 1.0F);
  return from == end ? end : glm::normalize(from * (1 - alpha) + end * alpha);
}

Pose blend(const Pose& from, const Pose& to, float alpha) {
  return {detail::blend_linear<glm::vec3>(from.position, to.position, alpha),
          detail::blend_rotation(from.rotation, to.rotation, alpha), detail::blend_scale(from.scale, to.scale, alpha)};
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
