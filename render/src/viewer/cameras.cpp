#include "viewer/cameras.hpp"

#include <glm/gtc/quaternion.hpp>
#include <numbers>

namespace tw::detail {
namespace {

constexpr float half_turn = std::numbers::pi_v<float>;

/// Calls `visit(position, radius)` for each object that can be drawn, as it is at the snapshot's tick.
template <class Visit>
void for_each_object(const Scene& scene, const LayerMask& layers, Visit visit) {
  for (const SceneChunk& chunk : scene.chunks) {
    for (std::size_t row = 0; row < chunk.entities.size(); ++row) {
      if (!layers.contains(chunk.layers.empty() ? Layer{}.order : chunk.layers[row].order)) continue;
      const glm::vec3 position = chunk.positions.to[row];
      const float radius = scene.radius_of(chunk.mesh_of(row)) * largest_of(chunk.size_of(row, 1));
      if (radius > 0 && is_finite(position + radius)) visit(position, radius);
    }
  }
}

/// An upright cylinder, which looks the same however the scene turns about it.
struct BoundingCylinder {
  glm::vec3 center{0, 0, 0};
  float radius = 0;
  float half_height = 0;
};

std::optional<BoundingCylinder> bounding_cylinder(const Scene& scene, const LayerMask& layers) {
  Bounds bounds;
  for_each_object(scene, layers,
                  [&](glm::vec3 position, float radius) { bounds.add({position - radius, position + radius}); });
  if (bounds.empty()) return std::nullopt;

  // A scene that has only begun to spread out is lopsided, so its bounds say little about where its centre will be. If
  // the y axis runs through it or close by, that axis is the better guess.
  BoundingCylinder cylinder{.center = bounds.center(), .half_height = bounds.half_size().y};
  const glm::vec3 gap = glm::abs(cylinder.center) - bounds.half_size();
  if (std::max(gap.x, gap.z) <= largest_of(bounds.half_size()) / 20) cylinder.center = {0, cylinder.center.y, 0};
  double squares = 0;
  for_each_object(scene, layers, [&](glm::vec3 position, float radius) {
    cylinder.radius =
        std::max(cylinder.radius, std::hypot(position.x - cylinder.center.x, position.z - cylinder.center.z) + radius);
    squares += radius * radius;
  });

  // Objects that are not yet placed lie in one heap, and from close up each would fill the whole picture. So leave as
  // much room as they would take side by side.
  const auto side_by_side = static_cast<float>(std::sqrt(squares));
  if (side_by_side > 8 * std::max(cylinder.radius, cylinder.half_height)) cylinder.radius = side_by_side;
  return cylinder;
}

glm::vec3 orbit_about(glm::vec3 offset, glm::vec3 up, glm::vec2 drag) {
  constexpr float radians_per_point = 0.005F;
  constexpr float pole = 0.02F;
  const float tilt = std::acos(std::clamp(glm::dot(direction_or(offset, up), up), -1.0F, 1.0F));
  const float new_tilt = std::clamp(tilt - drag.y * radians_per_point, pole, half_turn - pole);
  const glm::vec3 right = direction_or(glm::cross(up, offset), {1, 0, 0});
  return glm::angleAxis(-drag.x * radians_per_point, up) * glm::angleAxis(new_tilt - tilt, right) * offset;
}

glm::vec3 steer_offset(glm::vec3 offset, glm::vec3 up, Lens& lens, Steering steering) {
  if (steering.drag != glm::vec2(0)) offset = orbit_about(offset, up, steering.drag);
  const auto zoomed = [&](float size) { return std::clamp(size * std::pow(0.87F, steering.wheel), 1e-4F, 1e12F); };
  if (lens.orthographic_height > 0) {
    lens.orthographic_height = zoomed(lens.orthographic_height);
    return offset;
  }
  return direction_or(offset, {0, 0, 1}) * zoomed(glm::length(offset));
}

}  // namespace

std::optional<Camera> frame_scene(const Scene& scene, const LayerMask& layers, Lens lens, float aspect) {
  const std::optional<BoundingCylinder> cylinder = bounding_cylinder(scene, layers);
  if (!cylinder) return std::nullopt;

  constexpr float elevation = 0.7F;
  constexpr float fill = 0.96F;
  constexpr int rim_points = 64;
  const glm::vec3 back(0, std::sin(elevation), std::cos(elevation));
  const glm::vec3 up(0, back.z, -back.y);
  const float slope = std::tan(field_of_view(lens) / 2);
  float distance = 0;
  float half_height = 0;
  for (int i = 0; i < rim_points; ++i) {
    const float angle = 2 * half_turn * static_cast<float>(i) / rim_points;
    for (const float y : {-cylinder->half_height, cylinder->half_height}) {
      const glm::vec3 point(cylinder->radius * std::sin(angle), y, cylinder->radius * std::cos(angle));
      const float needed = std::max(std::abs(point.x) / aspect, std::abs(glm::dot(point, up))) / fill;
      distance = std::max(distance, glm::dot(point, back) + needed / slope);
      half_height = std::max(half_height, needed);
    }
  }
  if (lens.orthographic_height > 0) lens.orthographic_height = 2 * half_height;
  return Camera{.position = cylinder->center + back * distance, .target = cylinder->center, .lens = lens};
}

void steer(Eye& eye, Steering steering) {
  if (auto* camera = std::get_if<Camera>(&eye)) {
    const glm::vec3 up = direction_or(camera->up, {0, 1, 0});
    camera->position = camera->target + steer_offset(camera->position - camera->target, up, camera->lens, steering);
  } else if (auto* chase = std::get_if<Chase>(&eye)) {
    chase->offset = steer_offset(chase->offset, {0, 1, 0}, chase->lens, steering);
  }
}

void steer(Camera2D& camera, const Projection2D& projection, Steering steering, glm::vec2 cursor) {
  const auto scale = static_cast<float>(projection.scale);
  camera.center -= steering.drag / scale;
  if (steering.wheel == 0 || !(camera.zoom > 0)) return;
  // Four notches double the zoom, and land on the power of two exactly, where pixel art is at its best.
  float octaves = std::clamp(std::log2(camera.zoom) + steering.wheel / 4, -12.0F, 12.0F);
  if (std::abs(octaves - std::round(octaves)) < 1e-3F) octaves = std::round(octaves);
  const float zoom = std::exp2(octaves);
  camera.center += (cursor - projection.rect.middle()) / scale * (1 - camera.zoom / zoom);
  camera.zoom = zoom;
}

std::optional<float> heading_of(glm::vec3 direction) {
  if (!(std::hypot(direction.x, direction.z) > 1e-3F * std::abs(direction.y))) return std::nullopt;
  return std::atan2(-direction.x, -direction.z);
}

float damp_heading(float heading, float goal, Duration elapsed, Duration lag) {
  if (lag <= Duration::zero()) return goal;
  // Snap to the goal, or a view of a still scene would be redrawn for ever.
  if (std::abs(std::remainder(goal - heading, 2 * half_turn)) < 1e-4F) return goal;
  const double part = 1 - std::exp(-to_seconds(std::max(elapsed, Duration::zero())) / to_seconds(lag));
  return std::remainder(heading + std::remainder(goal - heading, 2 * half_turn) * static_cast<float>(part),
                        2 * half_turn);
}

Camera chase_camera(const Chase& chase, glm::vec3 target, float heading) {
  const glm::vec3 offset = glm::angleAxis(heading, glm::vec3(0, 1, 0)) * chase.offset;
  return {.position = target + offset, .target = target, .lens = chase.lens};
}

Camera camera_through(const Pose& pose, Lens lens) {
  constexpr float target_distance = 20;  // This puts the near plane at 0.1.
  const glm::quat rotation = pose.rotation;
  return {pose.position, pose.position + rotation * glm::vec3(0, 0, -target_distance), rotation * glm::vec3(0, 1, 0),
          lens};
}

}  // namespace tw::detail
