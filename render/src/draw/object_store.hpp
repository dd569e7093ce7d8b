#pragma once

#include <array>
#include <deque>

#include <tickwork/runtime/locator.hpp>
#include <tickwork/runtime/presenter.hpp>

#include "draw/column_buffer.hpp"
#include "scene/scene.hpp"

namespace tw::detail {

/// Keeps the snapshots that a frame draws where shaders can read them, and numbers their objects.
class ObjectStore {
 public:
  /// The samplers of object.glsl, by texture unit.
  static constexpr std::array samplers{"chunks", "vectors", "rotations", "colors", "radii"};

  explicit ObjectStore(const Gl& gl);

  /// Puts the objects of `frame` in place of the last, whose drawing GL must have finished, and uploads what is new.
  /// The snapshot must outlive the drawing. The chunks are good until the next call.
  std::span<const SceneChunk> load(const Frame& frame);

  /// Binds `samplers`.
  void bind() const;

  /// Whose number `object` is.
  Entity entity_of(std::uint32_t object) const;

  std::size_t uploaded_bytes() const;

 private:
  /// The texel at which each of a chunk's columns starts. object.glsl reads these in fours.
  struct ChunkRecord {
    GLint position_from, position_to, color_from, color_to;
    GLint scale_from, scale_to, box, radius;
    GLint rotation_from, rotation_to;
    std::array<GLint, 2> unused;
  };

  /// The poses in the world of a chunk of children.
  struct WorldPoses {
    std::array<Position, Batch::rows_per_chunk> positions;
    std::array<Rotation, Batch::rows_per_chunk> rotations;
    std::array<Scale, Batch::rows_per_chunk> scales;
  };

  void load_chunk(const Frame& frame, const Batch& batch, std::size_t index);
  float load_shapes(const Batch& batch, std::size_t index, SceneChunk& chunk, ChunkRecord& record);
  const WorldPoses& locate_children(const Frame& frame, const Batch& batch, std::size_t index);

  const Gl& gl_;
  ColumnBuffer vectors_;
  ColumnBuffer rotations_;
  ColumnBuffer colors_;
  ColumnBuffer radii_;
  GlObject record_buffer_ = GlObject::buffer(gl_);
  GlObject record_texture_ = GlObject::texture(gl_);
  std::vector<SceneChunk> chunks_;
  std::vector<ChunkRecord> records_;

  Locator locator_;
  std::deque<WorldPoses> world_poses_;
  std::size_t world_poses_used_ = 0;
};

}  // namespace tw::detail
