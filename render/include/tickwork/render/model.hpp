// Shapes of an app's own, from arrays or from a file:
//
//   const tw::Mesh ship = viewer.add_model(tw::fit(tw::load_model("ship.glb"), 5));
//   sim.spawn(tw::Position{}, ship);
//
// These are plain values, and any thread may call the functions.
#pragma once

#include <glm/vec2.hpp>
#include <optional>

#include <tickwork/render/image.hpp>

namespace tw {

/// One corner of a triangle.
struct Vertex {
  glm::vec3 position{0, 0, 0};
  glm::vec3 normal{0, 0, 0};  ///< Zero for flat shading.
  glm::vec2 uv{0, 0};         ///< From the texture's top left corner.
  Color color{};
};

/// An sRGB picture to lay on triangles.
struct Texture {
  enum class Wrap { repeat, mirror, clamp };

  Image image;
  Wrap wrap_u = Wrap::repeat;
  Wrap wrap_v = Wrap::repeat;
  bool smooth = true;  ///< Whether texels are blended when magnified.
};

/// Triangles with one material. The colours of the vertex, the part, the texture and the object are multiplied.
struct ModelPart {
  std::vector<Vertex> vertices;
  std::vector<std::uint32_t> indices{};  ///< Three a triangle, anticlockwise. If empty, the vertices are taken in turn.
  Color color{};
  std::optional<std::size_t> texture{};  ///< An index into `Model::textures`.
  float alpha_cutoff = 0;                ///< A texture leaves holes where alpha is below this.
  bool two_sided = false;
};

/// What a `Mesh` names.
struct Model {
  static constexpr std::size_t max_vertices = std::size_t{1} << 24;  ///< In all its parts.
  static constexpr std::size_t max_indices = std::size_t{3} << 24;   ///< Likewise.
  static constexpr std::size_t max_texels = std::size_t{1} << 28;    ///< In all its textures.
  static constexpr int max_texture_size = 16'384;                    ///< Along one side.
  static constexpr std::size_t max_file_bytes = std::size_t{1} << 30;

  std::vector<ModelPart> parts;
  std::vector<Texture> textures{};
};

/// Reads the default scene of a glTF 2.0 file, .gltf or .glb, at rest: its triangles, node transforms, base colours
/// with their textures, and vertex colours. Throws with the file's name and the cause.
Model load_model(const std::filesystem::path& file);

/// `model`, moved and scaled so that it just fits in a ball of `radius` around the origin.
Model fit(Model model, float radius);

}  // namespace tw
