// The 3D objects of one frame, in the form that culling, framing and uploading read.
#pragma once

#include <span>

#include <tickwork/runtime/components_2d.hpp>
#include <tickwork/runtime/detail/interpolation.hpp>
#include <tickwork/runtime/snapshot.hpp>

#include "3d/models/mesh_info.hpp"
#include "3d/scene/playback.hpp"
#include "shared/bounds.hpp"

namespace tw::detail {

/// Whether a 3D view draws the objects of `batch`.
inline bool has_3d_objects(const Batch& batch) {
  return batch.has<Position>() && !batch.has<Hidden>() &&
         (batch.has<Mesh>() || batch.has<Box>() || batch.has<Sphere>());
}

/// One chunk of objects that have a position and a shape. Exactly one of `spheres`, `boxes` and `meshes` is filled.
/// The other columns are empty if the objects lack the component.
struct SceneChunk {
  std::span<const Entity> entities;
  Column<Position> positions;  ///< Positions, rotations and scales are in world space, even for children.
  Column<Rotation> rotations;
  Column<Scale> scales;
  Column<Color> colors;
  Column<Sphere> spheres;
  Column<Box> boxes;
  Column<Mesh> meshes;
  Column<PlaybackRecord> playbacks;  ///< Derived from each object's `Animation`.
  std::span<const Layer> layers;
  std::span<const Material> materials;
  std::span<const HiddenParts> hidden_parts;

  std::uint32_t first_object = 0;  ///< The number by which shaders know its first row.
  std::uint64_t version = 0;       ///< Chunks of equal version differ at most in their clips' times.
  Bounds centers;                  ///< The bounds of the positions in both ticks.
  float reach = 0;                 ///< The largest bounding radius of any object.
  bool has_one_mesh = true;

  glm::vec3 position_of(std::size_t row, float alpha) const {
    return blend_linear<glm::vec3>(positions.from[row], positions.to[row], alpha);
  }

  /// The scale of `mesh_of(row)`: the object's scale, times the size of its box or sphere.
  glm::vec3 size_of(std::size_t row, float alpha) const {
    glm::vec3 size(1);
    if (spheres) size = glm::vec3(2 * spheres.to[row].radius);
    if (boxes) size = boxes.to[row].size;
    return scales ? size * blend_scale(scales.from[row], scales.to[row], alpha) : size;
  }

  Mesh mesh_of(std::size_t row) const {
    if (meshes) return meshes.to[row];
    return boxes ? Mesh::cube : Mesh::ball;
  }
};

/// The models that ids name.
struct MeshTable {
  std::span<const MeshInfo> infos;
  std::uint64_t version = 0;

  /// Returns an entry with a radius of zero if the model is not loaded.
  const MeshInfo& operator[](Mesh mesh) const { return infos[mesh.id < infos.size() ? mesh.id : 0]; }
};

/// A borrowed view of a frame's objects.
struct Scene {
  std::span<const SceneChunk> chunks;
  MeshTable meshes;
  bool has_materials = false;  ///< Whether any object has a `Material`.
  float alpha = 1;
  float clock = 0;            ///< See `PlaybackClock`.
  std::uint64_t version = 0;  ///< Scenes of equal version look the same.

  float radius_of(Mesh mesh) const { return meshes[mesh].radius; }

  const SceneChunk& chunk_of(std::uint32_t object) const { return chunks[object / Batch::rows_per_chunk]; }
  static std::size_t row_of(std::uint32_t object) { return object % Batch::rows_per_chunk; }
};

}  // namespace tw::detail
