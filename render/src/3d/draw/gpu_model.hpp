#pragma once

#include <deque>

#include "3d/models/preparation.hpp"
#include "shared/gl/gl.hpp"

namespace tw::detail {

/// A model in GL's memory: the vertices and indices of all its levels, its textures and its rig.
struct GpuModel {
  ModelLayout layout;
  GlObject vertices;
  GlObject weights;
  GlObject indices;
  GlObject vertex_array;  ///< With the attributes of mesh.vert.glsl.
  std::vector<GlObject> textures;
  GlObject rig;
  GlObject rig_texture;
  glm::ivec2 rig_size{0, 0};  ///< The number of nodes, and of joints.
};

/// Copies a model into GL's memory a slice at a time, so that no one frame pays for a large one.
class ModelUpload {
 public:
  ModelUpload(const Gl& gl, PreparedModel source);

  /// Copies about `budget` bytes, and subtracts them from `budget`. Returns true once the upload is complete.
  bool advance(std::size_t& budget);

  GpuModel take() { return std::move(model_); }
  MeshInfo take_info() { return std::move(source_.info); }

 private:
  /// Bytes on their way to a buffer or, if `image` is set, to a level of a texture.
  struct Transfer {
    GLuint destination;
    std::span<const std::byte> bytes;
    std::size_t offset = 0;
    const Image* image = nullptr;
    GLint level = 0;
  };

  void plan_texture(const Texture& texture, std::span<const Image> levels);
  GlObject plan_buffer(std::span<const std::byte> bytes);
  void describe_vertices() const;
  std::size_t copy_some(const Transfer& transfer, std::size_t budget) const;

  const Gl& gl_;
  PreparedModel source_;
  GpuModel model_;
  std::deque<Transfer> transfers_;
};

}  // namespace tw::detail
