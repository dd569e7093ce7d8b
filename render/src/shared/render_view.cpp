#include "shared/render_view.hpp"

#include <fmt/format.h>

#include <glm/matrix.hpp>

#include <tickwork/runtime/error.hpp>

namespace tw {

LayerMask::LayerMask(std::initializer_list<Range> ranges, bool listed_are_shown)
    : count_(static_cast<std::uint8_t>(ranges.size())), listed_are_shown_(listed_are_shown) {
  if (ranges.size() > max_ranges)
    throw Error(
        fmt::format("a view cannot list {} layers: join them into {} ranges or fewer", ranges.size(), max_ranges));
  std::ranges::copy(ranges, ranges_.begin());
}

std::optional<glm::vec3> Ray::intersect_plane(glm::vec3 point, glm::vec3 normal) const {
  const float distance = glm::dot(point - origin, normal) / glm::dot(direction, normal);
  if (!std::isfinite(distance) || distance < 0) return std::nullopt;
  return at(distance);
}

namespace detail {

std::optional<glm::dvec2> RenderView::to_pixel(glm::vec3 place, const Layer& layer) const {
  glm::dvec2 pixel(NAN);
  if (projection_2d) {
    pixel = projection_2d->to_pixel(place, layer);
  } else if (const glm::vec3 seen = projection.to_eye * glm::vec4(place, 1); -seen.z >= projection.near_plane) {
    pixel = projection.rect.middle() + glm::vec2(seen.x, -seen.y) * projection.pixels_per_unit(-seen.z);
  }
  return std::isfinite(pixel.x + pixel.y) ? std::optional(pixel) : std::nullopt;
}

Ray RenderView::ray(glm::vec2 pixel, const Layer& layer) const {
  if (projection_2d) return {{(glm::dvec2(pixel) - projection_2d->origin(layer)) / projection_2d->scale, 0}, {0, 0, 1}};
  const glm::vec2 across = (pixel - projection.rect.middle()) * glm::vec2(1, -1) / projection.focal;
  const glm::mat3 to_world = glm::transpose(glm::mat3(projection.to_eye));
  const glm::vec3 eye = to_world * -glm::vec3(projection.to_eye[3]);
  if (projection.perspective) return {eye, to_world * glm::normalize(glm::vec3(across, -1))};
  return {eye + to_world * glm::vec3(across, 0), to_world * glm::vec3(0, 0, -1)};
}

glm::vec3 RenderView::place_at(glm::vec2 pixel, float depth) const {
  const Ray view_ray = ray(pixel);
  return view_ray.at(depth / -(glm::mat3(projection.to_eye) * view_ray.direction).z);
}

}  // namespace detail
}  // namespace tw
