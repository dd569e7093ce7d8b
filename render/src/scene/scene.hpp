// The drawable objects of one frame, in the form that culling and framing read.
#pragma once

#include <span>

#include <tickwork/runtime/components_2d.hpp>
#include <tickwork/runtime/snapshot.hpp>

#include "scene/bounds.hpp"

namespace tw::detail {

/// Whether a 3D view draws the objects of `batch`.
inline bool has_solids(const Batch& batch) {
  return batch.has<Position>() && !batch.has<Hidden>() &&
         (batch.has<Mesh>() || batch.has<Box>() || batch.has<Sphere>());
}

/// One chunk of objects that have a position and a shape. Exactly one of `spheres`, `boxes` and `meshes` is filled.
struct SceneChunk {
  std::span<const Entity> entities;
  Column<Position> positions;  ///< In the world, even for children.
  Column<Scale> scales;
  std::span<const Sphere> spheres;
  std::span<const Box> boxes;
  std::span<const Mesh> meshes;
  std::span<const Layer> layers;  ///< Empty if they have none.

  std::uint32_t first_object = 0;  ///< The number by which shaders know its first row.
  Bounds centers;                  ///< Of both ticks' positions.
  float largest_size = 0;          ///< No axis of any `size_of` is longer.

  glm::vec3 position_of(std::size_t row, float alpha) const {
    return positions.from[row] + (positions.to[row] - positions.from[row]) * alpha;
  }

  /// What stretches `mesh_of(row)`: the object's scale, times the size of its box or sphere.
  glm::vec3 size_of(std::size_t row, float alpha) const {
    glm::vec3 size(1);
    if (!spheres.empty()) size = glm::vec3(2 * spheres[row].radius);
    if (!boxes.empty()) size = boxes[row].size;
    if (!scales) return size;
    const glm::vec3 from = scales.from[row];
    const glm::vec3 to = scales.to[row];
    return size * glm::mix(from + (to - from) * alpha, to, glm::lessThan(from * to * alpha, glm::vec3(0)));
  }

  Mesh mesh_of(std::size_t row) const {
    if (!meshes.empty()) return meshes[row];
    return boxes.empty() ? Mesh::ball : Mesh::cube;
  }
};

/// A borrowed view of a frame's objects.
struct Scene {
  std::span<const SceneChunk> chunks;
  std::span<const float> mesh_radii;  ///< By id, from the mesh's origin. Zero for one that is not there to draw.
  float largest_mesh_radius = 0;
  float alpha = 1;
  std::uint64_t version = 0;  ///< Two from `Renderer::show` with one version look the same.

  float radius_of(Mesh mesh) const { return mesh.id < mesh_radii.size() ? mesh_radii[mesh.id] : 0; }
};

}  // namespace tw::detail
