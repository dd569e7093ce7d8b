#include "3d/scene/cascades.hpp"

#include <glm/ext/matrix_transform.hpp>

#include "3d/scene/frustum.hpp"

namespace tw::detail {
namespace {

constexpr double depth_ratio = 3;
constexpr double blended_share = 0.15;  ///< Of a slice's length.
constexpr double target_distances = 5;

/// A slice of a view, and a ball on the view's axis that holds it.
struct Slice {
  double first_depth;
  double last_depth;
  double center_depth;
  double radius;
};

struct DepthRange {
  float least = std::numeric_limits<float>::infinity();
  float most = -std::numeric_limits<float>::infinity();
};

DepthRange depths_in_view(const Scene& scene, const Projection& view) {
  const Frustum frustum(view, view.rect);
  DepthRange range;
  for (const SceneChunk& chunk : scene.chunks) {
    if (!(chunk.reach > 0) || frustum.clearances(chunk.centers).second < -chunk.reach) continue;
    const auto [least, most] = frustum.depths(chunk.centers);
    if (!std::isfinite(least + most + chunk.reach)) return {0, std::numeric_limits<float>::max()};
    range = {std::min(range.least, least - chunk.reach), std::max(range.most, most + chunk.reach)};
  }
  return range;
}

/// How far the corner of a view is from its axis: at a depth of 1, or at any depth if it is orthographic.
double half_diagonal(const Projection& view) { return glm::length(view.rect.half_size()) / view.focal; }

// Each ball reaches back to the eye, so that its size does not depend on whether there is a nearer one.
Slice perspective_slice(const Projection& view, double distance, std::size_t index) {
  const double farthest = std::ceil(std::log(distance) / std::log(depth_ratio));
  const double last = std::pow(depth_ratio, farthest - static_cast<double>(Cascades::max_count - 1 - index));
  const double slope = half_diagonal(view);
  const double center = last * std::min((1 + slope * slope) / 2, 1.0);
  return {last / depth_ratio, last, center, std::hypot(last - center, last * slope)};
}

// Equal slices, around the target or as near to it as there are objects.
Slice orthographic_slice(const Projection& view, DepthRange objects, std::size_t index) {
  const double half = std::exp2(std::ceil(2 * std::log2(half_diagonal(view))) / 2);
  const double length = 2 * half;
  const double slack = std::min(1.5 * length, (double{objects.most} - objects.least) / 2);
  const double middle = std::fmin(std::fmax(view.target_depth, objects.least + slack), objects.most - slack);
  const double first = (std::round(middle / length + blended_share) - 2 + static_cast<double>(index)) * length;
  return {first, first + length, first + half, std::hypot(half, half + blended_share * length)};
}

Projection project_from_sun(const Slice& slice, const Projection& view, glm::vec3 direction, int map_size) {
  constexpr int margin = 8;  // Texels, for the snapping and the filter.
  const glm::dvec3 up = std::abs(direction.y) < 0.99F ? glm::dvec3(0, 1, 0) : glm::dvec3(0, 0, -1);
  const glm::dmat4 turn = glm::lookAt(glm::dvec3(0), glm::dvec3(direction), up);
  const glm::dvec3 center = turn * glm::inverse(glm::dmat4(view.to_eye)) * glm::dvec4(0, 0, -slice.center_depth, 1);
  const double texel = 2 * slice.radius / (map_size - 2 * margin);
  const auto half_depth = static_cast<float>(texel * map_size / 2);
  return {.rect = {{0, 0}, {map_size, map_size}},
          .to_eye = glm::translate(glm::dmat4(1), -glm::round(center / texel) * texel) * turn,
          .perspective = false,
          .focal = static_cast<float>(1 / texel),
          .near_plane = -half_depth,
          .far_plane = half_depth,
          .depth_clamp = true};
}

}  // namespace

Cascades plan_cascades(const Scene& scene, const Projection& view, const Lighting& lighting, int map_size) {
  Cascades cascades;
  const DepthRange objects = depths_in_view(scene, view);
  if (objects.least > objects.most) return cascades;
  const double distance = lighting.shadow_distance > 0 ? std::min(double{lighting.shadow_distance}, 1e12)
                                                       : target_distances * view.target_depth;
  cascades.fade = glm::dvec2(0.8, 1) * (view.perspective ? distance : 1e30);

  for (std::size_t index = 0; index < Cascades::max_count; ++index) {
    const Slice slice =
        view.perspective ? perspective_slice(view, distance, index) : orthographic_slice(view, objects, index);
    const double overlap = blended_share * (slice.last_depth - slice.first_depth);
    const bool wanted = objects.least < slice.last_depth && (index == 0 || objects.most > slice.first_depth - overlap);
    if (!wanted || !std::isnormal(static_cast<float>(slice.radius))) continue;
    cascades.list[cascades.count++] = {project_from_sun(slice, view, sun_direction(lighting), map_size),
                                       static_cast<float>(slice.last_depth - overlap),
                                       static_cast<float>(slice.last_depth)};
  }
  return cascades;
}

}  // namespace tw::detail
