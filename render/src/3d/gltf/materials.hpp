#pragma once

#include <glm/mat3x2.hpp>

#include <tickwork/render/model.hpp>

#include "3d/gltf/document.hpp"

namespace tw::detail::gltf {

/// How a material gets from a vertex to its texture.
struct TextureMapping {
  std::size_t set = 0;  ///< Which of the vertex's texture coordinates.
  glm::mat3x2 transform{1};
};

/// Gives parts their materials, and decodes each texture that they use, once. It throws with the cause.
class MaterialReader {
 public:
  MaterialReader(Document& document, std::vector<Texture>& textures) : document_(document), textures_(textures) {}

  TextureMapping apply(std::size_t material, ModelPart& part);

 private:
  void report_what_is_ignored(const Json& material, const Material& drawn);
  std::size_t find_texture(std::size_t index);
  Image decode(std::size_t image);

  Document& document_;
  std::vector<Texture>& textures_;
  std::map<std::size_t, std::size_t> known_;  // From the file's indices of textures to the model's.
  std::size_t texels_ = 0;
};

}  // namespace tw::detail::gltf
