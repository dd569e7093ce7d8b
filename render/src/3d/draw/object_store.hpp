#pragma once

#include "3d/draw/column_buffer.hpp"
#include "3d/scene/scene.hpp"

namespace tw::detail {

/// Keeps the columns of a scene where object.glsl can read them.
class ObjectStore {
 public:
  ObjectStore(const Gl& gl, Uploader& uploader);

  /// Replaces the last scene with `scene`, and uploads what changed. If nothing did, it makes no OpenGL call.
  void load(const Scene& scene);

  void bind() const;

  /// The bytes of columns that have been uploaded, over all frames.
  std::size_t uploaded_bytes() const;

 private:
  /// The row at which each of a chunk's columns starts. object.glsl reads these in fours.
  struct ChunkRecord {
    GLint position_from, position_to, color_from, color_to;
    GLint scale_from, scale_to, box, radius;
    GLint rotation_from, rotation_to, playback, unused;
  };

  ChunkRecord place(const SceneChunk& chunk);

  Uploader& uploader_;
  ColumnBuffer vectors_;
  ColumnBuffer rotations_;
  ColumnBuffer colors_;
  ColumnBuffer radii_;
  ColumnBuffer playbacks_;
  MirroredBuffer record_buffer_;
  std::vector<ChunkRecord> records_;
  std::uint64_t version_ = 0;
};

}  // namespace tw::detail
