#include "3d/models/shapes.hpp"

#include <cmath>
#include <glm/geometric.hpp>
#include <numbers>
#include <span>

namespace tw::detail {
namespace {

/// A point of an outline, as its distance from the y axis and its height.
struct OutlinePoint {
  glm::vec2 at;
  glm::vec2 normal;
};

/// Turns an outline, given from the top down, about the y axis. A point that is given twice makes a sharp edge.
Model lathe(std::span<const OutlinePoint> outline, std::uint32_t slices) {
  ModelPart part;
  for (const auto& [at, normal] : outline) {
    for (std::uint32_t slice = 0; slice < slices; ++slice) {
      const float angle = 2 * std::numbers::pi_v<float> * static_cast<float>(slice) / static_cast<float>(slices);
      const auto turned = [&](glm::vec2 v) { return glm::vec3(v.x * std::sin(angle), v.y, v.x * std::cos(angle)); };
      part.vertices.push_back({turned(at), turned(normal)});
    }
  }
  for (std::uint32_t ring = 0; ring + 1 < outline.size(); ++ring) {
    if (outline[ring].at == outline[ring + 1].at) continue;
    for (std::uint32_t slice = 0; slice < slices; ++slice) {
      const std::uint32_t left = ring * slices + slice;
      const std::uint32_t right = ring * slices + (slice + 1) % slices;
      if (outline[ring].at.x > 0) part.indices.insert(part.indices.end(), {left, left + slices, right});
      if (outline[ring + 1].at.x > 0) part.indices.insert(part.indices.end(), {right, left + slices, right + slices});
    }
  }
  return {{part}};
}

Model faceted(std::initializer_list<glm::vec3> corners, std::vector<std::uint32_t> indices, bool two_sided = false) {
  ModelPart part{.indices = std::move(indices), .two_sided = two_sided};
  for (const glm::vec3& corner : corners) part.vertices.push_back({corner / 2.0F});
  return {{part}};
}

Model cube_model() {
  return faceted(
      {{-1, -1, -1}, {1, -1, -1}, {-1, 1, -1}, {1, 1, -1}, {-1, -1, 1}, {1, -1, 1}, {-1, 1, 1}, {1, 1, 1}},
      {0, 2, 1, 1, 2, 3, 4, 5, 6, 5, 7, 6, 0, 1, 4, 1, 5, 4, 2, 6, 3, 3, 6, 7, 0, 4, 2, 2, 4, 6, 1, 3, 5, 3, 7, 5});
}

Model dart_model() {
  return faceted({{0, 0, -1}, {-0.6F, -0.15F, 1}, {0.6F, -0.15F, 1}, {0, 0.35F, 0.7F}},
                 {0, 1, 3, 0, 3, 2, 0, 2, 1, 1, 2, 3});
}

Model square_model() { return faceted({{-1, 0, -1}, {-1, 0, 1}, {1, 0, -1}, {1, 0, 1}}, {0, 1, 2, 2, 1, 3}, true); }

Model cylinder_model() {
  const std::vector<OutlinePoint> outline{{{0, 0.5F}, {0, 1}},     {{0.5F, 0.5F}, {0, 1}},   {{0.5F, 0.5F}, {1, 0}},
                                          {{0.5F, -0.5F}, {1, 0}}, {{0.5F, -0.5F}, {0, -1}}, {{0, -0.5F}, {0, -1}}};
  return lathe(outline, 32);
}

Model cone_model() {
  const glm::vec2 slant = glm::normalize(glm::vec2(2, 1));
  const std::vector<OutlinePoint> outline{
      {{0, 0.5F}, slant}, {{0.5F, -0.5F}, slant}, {{0.5F, -0.5F}, {0, -1}}, {{0, -0.5F}, {0, -1}}};
  return lathe(outline, 32);
}

}  // namespace

Model ball_model(int slices, int stacks) {
  std::vector<OutlinePoint> outline;
  for (int stack = 0; stack <= stacks; ++stack) {
    const float angle = std::numbers::pi_v<float> * static_cast<float>(stack) / static_cast<float>(stacks);
    const glm::vec2 normal(stack == stacks ? 0 : std::sin(angle), std::cos(angle));
    outline.push_back({normal / 2.0F, normal});
  }
  return lathe(outline, slices);
}

std::vector<std::pair<Mesh, Model>> built_in_models() {
  return {{Mesh::cube, cube_model()},         {Mesh::ball, ball_model(48, 24)}, {Mesh::dart, dart_model()},
          {Mesh::cylinder, cylinder_model()}, {Mesh::cone, cone_model()},       {Mesh::square, square_model()},
          {coarse_ball, ball_model(12, 8)}};
}

}  // namespace tw::detail
