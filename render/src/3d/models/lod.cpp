#include "3d/models/lod.hpp"

#include <algorithm>
#include <cmath>

#include "3d/models/part_simplifier.hpp"

namespace tw::detail {
namespace {

/// The levels that are tried are for these radii on screen, in pixels.
constexpr auto radii_on_screen = std::to_array<float>({512, 256, 128, 90, 64, 45, 32, 22, 16, 11, 8, 4});

/// From this radius down, textures are baked and vertices follow two joints, where that does not show.
constexpr float tiny_radius = 32;

/// A level is kept if it has at most this share of the triangles of the one before.
constexpr double worthwhile_share = 0.75;
constexpr std::size_t fewest_triangles_to_simplify = 48;

/// A cutout texture also defines the shape, so it cannot be baked into vertex colours.
bool can_bake(const Model& model) {
  const auto is_textured = [](const ModelPart& part) { return part.texture.has_value(); };
  const auto has_holes = [](const ModelPart& part) { return part.texture && part.alpha_cutoff > 0; };
  return std::ranges::any_of(model.parts, is_textured) && std::ranges::none_of(model.parts, has_holes);
}

/// All parts of a level use the same approximations, so that they can still be drawn in one call.
std::optional<LodLevel> try_level(std::span<PartSimplifier> simplifiers,
                                  PartSimplifier::Approximations approximations) {
  LodLevel level{.baked = approximations.baked};
  for (PartSimplifier& simplifier : simplifiers) {
    std::optional<ModelPart> part = simplifier.result(approximations);
    if (!part) return std::nullopt;
    level.parts.push_back(std::move(*part));
  }
  return level;
}

LodLevel make_level(const Model& model, std::span<PartSimplifier> simplifiers, bool tiny) {
  std::optional<LodLevel> level;
  if (tiny && can_bake(model)) level = try_level(simplifiers, {.two_joints = true, .baked = true});
  if (tiny && !level) level = try_level(simplifiers, {.two_joints = true});
  return level ? std::move(*level) : try_level(simplifiers, {}).value_or(LodLevel{});
}

}  // namespace

std::vector<LodLevel> generate_lods(const Model& model, float radius) {
  std::size_t before = 0;
  for (const ModelPart& part : model.parts) before += part.indices.size() / 3;
  if (before < fewest_triangles_to_simplify || !std::isnormal(radius * radius)) return {};

  // Models that do not move may be tiles, laid side by side, which must show no cracks.
  const bool keep_borders = model.clips.empty();
  std::vector<PartSimplifier> simplifiers;
  simplifiers.reserve(model.parts.size());
  for (const ModelPart& part : model.parts)
    simplifiers.emplace_back(part, part.texture ? &model.textures[*part.texture] : nullptr);

  std::vector<LodLevel> levels;
  for (const float pixels : radii_on_screen) {
    std::size_t triangles = 0;
    for (PartSimplifier& simplifier : simplifiers) triangles += simplifier.step(radius / pixels, keep_borders);
    if (triangles == 0) break;
    if (static_cast<double>(triangles) > worthwhile_share * static_cast<double>(before)) continue;
    before = triangles;
    levels.emplace_back(make_level(model, simplifiers, pixels <= tiny_radius)).error = radius / pixels;
  }
  return levels;
}

}  // namespace tw::detail
