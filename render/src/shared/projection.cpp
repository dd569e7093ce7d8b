#include "shared/projection.hpp"

#include <algorithm>
#include <glm/ext/matrix_clip_space.hpp>
#include <glm/ext/matrix_transform.hpp>

namespace tw {

Viewport Viewport::inset(glm::vec2 size, glm::vec2 corner, float margin) {
  const glm::vec2 start = margin - corner * (size + 2 * margin);
  return {corner, corner, start, start + size};
}

namespace detail {

Rect viewport_rect(const Viewport& viewport, glm::ivec2 pixels, float scale) {
  const auto to_pixel = [&](glm::vec2 fraction, glm::vec2 offset) {
    const glm::vec2 at = glm::round(fraction * glm::vec2(pixels) + offset * scale);
    return glm::ivec2(std::fmin(std::fmax(at.x, 0), pixels.x), std::fmin(std::fmax(at.y, 0), pixels.y));
  };
  const glm::ivec2 corner = to_pixel(viewport.min, viewport.min_offset);
  return {corner, to_pixel(viewport.max, viewport.max_offset) - corner};
}

glm::mat4 Projection::matrix(int margin) const {
  const glm::vec2 half = rect.grown(margin).half_size() / focal;
  if (!perspective) return glm::ortho(-half.x, half.x, -half.y, half.y, near_plane, far_plane);
  glm::mat4 to_clip(0);
  to_clip[0][0] = 1 / half.x;
  to_clip[1][1] = 1 / half.y;
  to_clip[2][3] = -1;
  // The far plane is at infinity, with an epsilon so that rounding never clips a distant object.
  to_clip[2][2] = -1 + 0x1p-21F;
  to_clip[3][2] = -2 * near_plane;
  return to_clip;
}

glm::mat4 Projection2D::matrix() const {
  const glm::vec2 low = (glm::dvec2(rect.corner) - origin()) / scale;
  const glm::vec2 high = (glm::dvec2(rect.end()) - origin()) / scale;
  return glm::ortho(low.x, high.x, high.y, low.y);
}

Projection2D make_projection(const Camera2D& camera, Rect rect) {
  double scale = camera.zoom;
  if (camera.fit.x > 0 || camera.fit.y > 0) {
    const glm::dvec2 fitting = glm::dvec2(rect.size) / glm::dvec2(glm::max(camera.fit, 1e-20F));
    scale *= std::fmin(fitting.x, fitting.y);
  }
  const bool finite = std::isfinite(camera.center.x) && std::isfinite(camera.center.y);
  return {rect, finite ? camera.center : glm::vec2(0), std::fmin(std::fmax(scale, 1e-9), 1e9)};
}

float field_of_view(const Lens& lens) { return std::fmin(std::fmax(lens.field_of_view, 0.001F), 3.1F); }

Projection make_projection(const Camera& camera, Rect rect, float near_plane) {
  const glm::vec3 ahead = direction_or(camera.target - camera.position, {0, 0, -1});
  glm::vec3 up = direction_or(camera.up, {0, 1, 0});
  if (glm::length(glm::cross(ahead, up)) < 1e-4F)
    up = std::abs(ahead.z) < 0.5F ? glm::vec3(0, 0, -1) : glm::vec3(0, 1, 0);

  const float distance = std::max(glm::distance(camera.position, camera.target), 1e-6F);
  const float height = camera.lens.orthographic_height;
  Projection projection{.rect = rect, .perspective = !(height > 0)};
  projection.to_eye = glm::translate(glm::lookAt(glm::vec3(0), ahead, up), -camera.position);
  projection.focal =
      rect.half_size().y / (projection.perspective ? std::tan(field_of_view(camera.lens) / 2) : height / 2);
  projection.near_plane = near_plane > 0 ? near_plane : distance / 200;
  projection.target_depth = distance;
  projection.far_plane = projection.near_plane + 10 * distance + 1000 * height;
  return projection;
}

}  // namespace detail
}  // namespace tw
