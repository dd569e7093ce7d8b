#include "3d/scene/cascades.hpp"

#include <glm/ext/matrix_transform.hpp>

namespace tw::detail {
namespace {

constexpr double depth_ratio = 3;
constexpr double blended_share = 0.15;  ///< A fraction of a slice's length.
constexpr double least_wide_slope = 0.2;
constexpr double target_distances = 5;

/// A depth slice of a view, and a bounding sphere that is centred on the view's axis.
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
    if (!frustum.may_show(chunk.centers, chunk.reach)) continue;
    const auto [least, most] = frustum.depths(chunk.centers);
    if (!std::isfinite(least + most + chunk.reach)) return {0, std::numeric_limits<float>::max()};
    range = {std::min(range.least, least - chunk.reach), std::max(range.most, most + chunk.reach)};
  }
  return range;
}

/// The median depth of some of the objects whose positions are in view, or else that of the target.
double typical_depth(const Scene& scene, const Projection& view) {
  constexpr std::size_t max_samples = 4096;
  const Frustum frustum(view, view.rect);
  const auto in_view = [&](const SceneChunk& chunk) { return frustum.clearances(chunk.centers).second >= 0; };
  std::size_t rows = 0;
  for (const SceneChunk& chunk : scene.chunks) rows += in_view(chunk) ? chunk.entities.size() : 0;

  std::array<float, max_samples> depths;  // NOLINT(*-member-init): only what is written is read
  std::size_t count = 0;
  for (const SceneChunk& chunk : scene.chunks) {
    if (!in_view(chunk)) continue;
    for (std::size_t row = 0; row < chunk.entities.size() && count < max_samples; row += rows / max_samples + 1) {
      const glm::vec3 position = chunk.position_of(row, scene.alpha);
      const float depth = frustum.depth(position);
      if (frustum.clearance(position) >= 0 && depth > view.near_plane && std::isfinite(depth)) depths[count++] = depth;
    }
  }
  if (count == 0) return view.target_depth;
  std::nth_element(depths.data(), depths.data() + count / 2, depths.data() + count);
  return depths[count / 2];
}

// Rounds the shadow distance up to a step. With all four cascades, a step only replaces the nearest cascade with a
// farther one, and the others keep their grids. With fewer, short steps waste less of the last map.
double farthest_depth(double distance, std::size_t cascades) {
  const double step = cascades == Cascades::max_count ? depth_ratio : 1.2;
  return std::pow(step, std::ceil(std::log(distance) / std::log(step)));
}

// Each bounding sphere reaches back to the eye, so that its size does not depend on whether there is a nearer one.
Slice wide_slice(double slope, double farthest, double index) {
  const double last = farthest / std::pow(depth_ratio, Cascades::max_count - 1 - index);
  const double center = last * std::min((1 + slope * slope) / 2, 1.0);
  return {last / depth_ratio, last, center, std::hypot(last - center, last * slope)};
}

// A sphere that reached back to the eye would be far wider than a narrow view. So narrow and orthographic slices are
// about as long as the view is wide, and lie around `middle`.
Slice narrow_slice(double slope, double middle, double index) {
  const double ratio = 1 + 2.5 * slope;
  const double first = std::pow(ratio, std::round(std::log(middle) / std::log(ratio)) - 2 + index);
  const double last = first * ratio;
  return {first, last, (first + last) / 2, std::hypot((0.5 + blended_share) * (last - first), last * slope)};
}

Slice orthographic_slice(double half_diagonal, double middle, double index) {
  const double half = std::exp2(std::ceil(2 * std::log2(half_diagonal)) / 2);
  const double length = 2 * half;
  const double first = (std::round(middle / length) - 2 + index) * length;
  return {first, first + length, first + half, std::hypot(half, half + blended_share * length)};
}

Projection project_from_sun(const Slice& slice, const Projection& view, glm::vec3 direction, int map_size) {
  constexpr int margin = 8;  // Texels, for the snapping and the filter.
  const glm::dvec3 up = std::abs(direction.y) < 0.99F ? glm::dvec3(0, 1, 0) : glm::dvec3(0, 0, -1);
  const glm::dmat4 rotation = glm::lookAt(glm::dvec3(0), glm::dvec3(direction), up);
  const glm::dvec3 center = rotation * glm::inverse(glm::dmat4(view.to_eye)) * glm::dvec4(0, 0, -slice.center_depth, 1);
  const double texel = 2 * slice.radius / (map_size - 2 * margin);
  const auto half_depth = static_cast<float>(texel * map_size / 2);
  return {.rect = {{0, 0}, {map_size, map_size}},
          .to_eye = glm::translate(glm::dmat4(1), -glm::round(center / texel) * texel) * rotation,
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
  // How far the corner of the view is from its axis: at a depth of 1, or at any depth if it is orthographic.
  const double corner = glm::length(view.rect.half_size()) / view.focal;
  const bool wide = view.perspective && corner >= least_wide_slope;
  const double usual_distance = wide ? target_distances * view.target_depth : 1e30;
  const double distance = view.perspective && lighting.shadow_distance > 0
                              ? std::min(double{lighting.shadow_distance}, 1e12)
                              : usual_distance;
  const std::size_t most =
      wide ? std::clamp<int>(lighting.shadow_cascades, 1, Cascades::max_count) : Cascades::max_count;
  const std::size_t nearest = Cascades::max_count - most;
  const double anchor = wide ? farthest_depth(distance, most) : typical_depth(scene, view);
  const auto perspective_slice = wide ? wide_slice : narrow_slice;
  const auto slice_of = view.perspective ? perspective_slice : orthographic_slice;
  cascades.fade = glm::dvec2(0.8, 1) * distance;

  for (std::size_t index = nearest; index < Cascades::max_count; ++index) {
    const Slice slice = slice_of(corner, anchor, static_cast<double>(index));
    const double overlap = blended_share * (slice.last_depth - slice.first_depth);
    const bool wanted =
        objects.least < slice.last_depth && (index == nearest || objects.most > slice.first_depth - overlap);
    if (!wanted || !std::isnormal(static_cast<float>(slice.radius))) continue;
    cascades.list[cascades.count++] = {project_from_sun(slice, view, sun_direction(lighting), map_size),
                                       static_cast<float>(slice.last_depth - overlap),
                                       static_cast<float>(slice.last_depth)};
  }
  return cascades;
}

CasterVolume caster_volume(const Projection& view, const Cascades& cascades, std::size_t index,
                           const Lighting& lighting) {
  constexpr float filter_texels = 6;  // The normal offset and the filter reach this far from a surface.
  const Frustum frustum(view, view.rect);
  const Cascade& cascade = cascades.list[index];
  const glm::vec4 ahead = frustum.depth_plane();
  CasterVolume volume{.light = sun_direction(lighting)};
  for (int side = 0; side < 4; ++side) volume.planes[side] = frustum.side_plane(side);
  volume.planes[4] = glm::vec4(0, 0, 0, cascade.last_depth) - ahead;
  if (index > 0) volume.planes[5] = ahead - glm::vec4(0, 0, 0, cascades.list[index - 1].blend_depth);
  for (glm::vec4& plane : volume.planes) plane.w += filter_texels / cascade.projection.focal;
  return volume;
}

}  // namespace tw::detail
