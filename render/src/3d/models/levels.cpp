#include "3d/models/levels.hpp"

#include <algorithm>
#include <cmath>

#include "3d/models/part_simplifier.hpp"

namespace tw::detail {
namespace {

/// The levels that are tried are for these radii on screen, in pixels.
constexpr auto radii_on_screen = std::to_array<float>({512, 256, 128, 90, 64, 45, 32, 22, 16, 11, 8, 4});

/// From this radius down, a vertex follows at most two joints, and textures may be baked.
constexpr float tiny_radius = 32;

/// A level is kept if it has at most this share of the triangles of the one before.
constexpr double worthwhile_share = 0.75;
constexpr std::size_t fewest_triangles_to_simplify = 48;

struct LevelMeasure {
  std::size_t triangles = 0;
  double typical_area = 0;  ///< Of the triangle under a random point of the surface.
};

LevelMeasure measure_level(std::span<const PartSimplifier> parts) {
  std::size_t triangles = 0;
  glm::dvec2 areas(0);
  for (const PartSimplifier& part : parts) {
    triangles += part.triangles();
    areas += part.areas();
  }
  return {triangles, areas.x > 0 ? areas.y / areas.x : 0};
}

/// The length of a pixel at which triangles of this typical area are small enough.
float pixel_for_area(double typical_area) {
  return static_cast<float>(std::sqrt(std::max(typical_area, 0.0) / (2 * triangle_pixels)));
}

/// A texture that cuts holes gives a shape too, which vertices cannot.
bool can_bake(const Model& model) {
  const auto is_textured = [](const ModelPart& part) { return part.texture.has_value(); };
  const auto has_holes = [](const ModelPart& part) { return part.texture && part.alpha_cutoff > 0; };
  return std::ranges::any_of(model.parts, is_textured) && std::ranges::none_of(model.parts, has_holes);
}

void keep_two_joints(ModelPart& part) {
  for (JointWeights& vertex : part.weights)
    vertex.weights = glm::vec4(glm::vec2(vertex.weights) / (vertex.weights.x + vertex.weights.y), 0, 0);
}

void fill_level(const Model& model, std::span<const PartSimplifier> simplifiers, float pixel, CoarseLevel& level) {
  for (std::size_t i = 0; i < simplifiers.size(); ++i) {
    const std::optional<std::size_t> texture = model.parts[i].texture;
    level.parts.push_back(level.baked
                              ? simplifiers[i].baked_result(pixel, texture ? &model.textures[*texture] : nullptr)
                              : simplifiers[i].result(pixel));
  }
}

}  // namespace

std::vector<CoarseLevel> simplify(const Model& model, float radius) {
  std::size_t triangles = 0;
  for (const ModelPart& part : model.parts) triangles += part.indices.size() / 3;
  if (triangles < fewest_triangles_to_simplify || !std::isnormal(radius * radius)) return {};

  // Models that do not move may be tiles, laid side by side, which must show no cracks.
  const bool keep_borders = model.clips.empty();
  std::vector<PartSimplifier> simplifiers(model.parts.begin(), model.parts.end());
  const double whole_area = measure_level(simplifiers).typical_area;
  std::vector<CoarseLevel> levels;
  for (const float pixels : radii_on_screen) {
    const float pixel = radius / pixels;
    for (PartSimplifier& simplifier : simplifiers) simplifier.step(pixel, keep_borders);
    const LevelMeasure now = measure_level(simplifiers);
    if (now.triangles == 0) break;
    if (static_cast<double>(now.triangles) > worthwhile_share * static_cast<double>(triangles)) continue;
    triangles = now.triangles;

    // Flat stretches merge first, so some triangles may be far larger than the mean that was aimed at.
    const float error =
        std::max({pixel, pixel_for_area(now.typical_area - whole_area), levels.empty() ? 0 : levels.back().error});
    const bool tiny = pixels <= tiny_radius;
    CoarseLevel& level = levels.emplace_back(CoarseLevel{
        .error = error, .baked = tiny && can_bake(model) && pixel_for_area(now.typical_area) <= 1.1F * error});
    fill_level(model, simplifiers, pixel, level);
    if (tiny) std::ranges::for_each(level.parts, keep_two_joints);
  }
  return levels;
}

}  // namespace tw::detail
