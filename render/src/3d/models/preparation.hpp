// Prepares a model for drawing, on the thread that adds it, so that the drawing thread only has to copy bytes.
#pragma once

#include <glm/gtc/type_precision.hpp>

#include "3d/models/mesh_info.hpp"

namespace tw::detail {

/// The attributes of mesh.vert.glsl. A skinned model also has `JointWeights`.
struct PackedVertex {
  glm::vec3 position;
  float copy;  ///< Which of its level's copies it is in.
  glm::vec3 normal;
  glm::vec2 uv;
  glm::u16vec4 color;  ///< Linear, with the part's own multiplied in.
};

/// All that parts must share to be drawn in one call.
struct PartShading {
  std::optional<std::size_t> texture;
  float alpha_cutoff = 0;
  bool two_sided = false;
  bool smooth = false;   ///< Whether any vertex has a normal.
  bool faceted = false;  ///< Whether any vertex lacks a normal.
  Material material;

  bool operator==(const PartShading&) const = default;
};

/// Where a model's parts are in its buffers, and how to draw them.
struct ModelLayout {
  /// The name of a part or node, and its parent node, whose name hides it too.
  struct Label {
    NameHash name;
    std::optional<std::size_t> node;
  };

  struct Part {
    PartShading shading;
    Label label;
  };

  /// An instance has a fixed cost, which a few triangles cannot repay. So a small level holds each part several times
  /// over, and one instance draws that many objects.
  struct Level {
    std::vector<std::uint32_t> starts;  ///< The first index of each part, followed by the end.
    int copies = 1;
    int influences = 0;  ///< The most joints that one vertex follows.
    bool baked = false;  ///< See `LodLevel`.
  };

  std::vector<Part> parts;
  std::vector<Label> nodes;
  std::vector<Level> levels;  ///< The finest first.
  float dot_radius = 0;       ///< The radius of a sphere that looks as large, on average.
  glm::vec4 dot_color{1};     ///< Its mean colour, linear.
  Material dot_material;      ///< The material of its largest part.
  bool receives_shadows = true;

  bool is_hidden(const Part& part, const HiddenParts& hidden) const;
};

struct PreparedModel {
  MeshInfo info;
  ModelLayout layout;
  std::vector<PackedVertex> vertices;
  std::vector<JointWeights> weights;  ///< One for each vertex, or none.
  std::vector<std::uint32_t> indices;
  RigTable rig;
  std::vector<Texture> textures;            ///< Their images are moved to `mipmaps`.
  std::vector<std::vector<Image>> mipmaps;  ///< Each texture's mip chain, from full size down to 1x1.
};

/// Throws if `model` is malformed or past its limits.
PreparedModel prepare(Model model);

}  // namespace tw::detail
