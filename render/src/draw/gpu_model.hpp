#pragma once

#include <deque>

#include "assets/model.hpp"
#include "gl/gl.hpp"

namespace tw::detail {

/// A model in GL's memory: one buffer of vertices, one of indices, and its textures.
struct GpuModel {
  struct Part {
    GLint first_vertex;
    std::size_t first_index;
    GLsizei copies;        ///< How many objects one instance draws.
    GLsizei vertex_count;  ///< Of one copy.
    GLsizei index_count;   ///< Likewise.
    glm::vec4 color;       ///< Linear.
    GLuint texture;        ///< 0 for none.
    float alpha_cutoff;
    bool two_sided;
  };

  GlObject vertices;
  GlObject indices;
  GlObject vertex_array;  ///< With the attributes of mesh.vert.glsl.
  std::vector<GlObject> textures;
  std::vector<Part> parts;
  float radius = 0;
  float dot_radius = 0;
  glm::vec3 dot_color{1, 1, 1};
};

/// Copies a model into GL's memory a slice at a time, so that no one frame pays for a large one.
class ModelUpload {
 public:
  ModelUpload(const Gl& gl, PreparedModel source);

  /// Copies about `budget` bytes, and takes them from it. Returns true once the model is whole.
  bool advance(std::size_t& budget);

  GpuModel take() { return std::move(model_); }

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
  void plan_parts();
  void describe_vertices() const;
  std::size_t copy_some(const Transfer& transfer, std::size_t budget) const;

  const Gl& gl_;
  PreparedModel source_;
  GpuModel model_;
  std::deque<Transfer> transfers_;
};

}  // namespace tw::detail
