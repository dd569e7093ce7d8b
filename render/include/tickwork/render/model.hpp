// An app's own 3D models, built from arrays or loaded from a glTF file:
//
//   const tw::Mesh ship = viewer.add_model(tw::fit(tw::load_model("ship.glb"), 5));
//   sim.spawn(tw::Position{}, ship);
//
// These are plain values, and any thread may call the functions.
#pragma once

#include <array>
#include <glm/mat4x4.hpp>
#include <glm/vec2.hpp>
#include <optional>
#include <string>

#include <tickwork/render/image.hpp>
#include <tickwork/runtime/components_3d.hpp>
#include <tickwork/runtime/pose.hpp>

namespace tw {

/// One corner of a triangle.
struct Vertex {
  glm::vec3 position{0, 0, 0};
  glm::vec3 normal{0, 0, 0};  ///< Zero for flat shading.
  glm::vec2 uv{0, 0};         ///< Measured from the texture's top left corner.
  Color color{};
};

/// An sRGB image that is mapped onto triangles.
struct Texture {
  enum class Wrap { repeat, mirror, clamp };

  Image image;
  Wrap wrap_u = Wrap::repeat;
  Wrap wrap_v = Wrap::repeat;
  bool smooth = true;  ///< Whether it is filtered linearly when magnified.
};

/// The joints that move one vertex of a skinned mesh, and the weight of each.
struct JointWeights {
  std::array<std::uint16_t, 4> joints{};  ///< Indices into `Model::joints`.
  glm::vec4 weights{1, 0, 0, 0};          ///< The weights are normalised to a sum of 1.
};

/// Triangles that share one material. The colours of the vertex, the part, the texture and the object are multiplied
/// together.
struct ModelPart {
  std::vector<Vertex> vertices;  ///< In model space, even if the part is attached to a node.
  /// Three indices for each triangle, in anticlockwise order. If there are none, the vertices are taken in order.
  std::vector<std::uint32_t> indices{};
  Color color{};
  std::optional<std::size_t> texture{};  ///< An index into `Model::textures`.
  /// Alpha testing: unless the part is blended, it has holes where its alpha is below this value.
  float alpha_cutoff = 0;
  bool two_sided = false;  ///< Whether back faces are drawn, and cast shadows.
  Material material{};
  std::string name{};  ///< The name by which `HiddenParts` hides it.
  /// The node that the part is attached to. The part moves with that node, unless it has `weights`.
  std::optional<std::size_t> node{};
  std::vector<JointWeights> weights{};  ///< For a skinned part, one entry for each vertex.
};

/// A node of the model's transform hierarchy, which clips can move. Its transform in model space is the product of its
/// own matrix and those of its ancestors.
struct ModelNode {
  std::string name{};
  std::optional<std::size_t> parent{};  ///< An index into `Model::nodes`.
  Pose rest{};                          ///< The pose relative to the parent, used where no clip overrides it.
};

/// A node that deforms a skinned mesh, also called a bone.
struct ModelJoint {
  std::size_t node = 0;
  glm::mat4 inverse_bind{1};  ///< Maps model space to the node's space, in the bind pose.
};

/// The keyframes that animate one property of one node.
struct ClipChannel {
  enum class Target { position, rotation, scale };
  enum class Interpolation { step, linear, cubic };

  std::size_t node = 0;
  Target target = Target::position;
  std::vector<float> times{};  ///< In seconds, in ascending order.
  /// One value for each time: x, y and z, and also w for a rotation. A cubic key has three values: its in-tangent, its
  /// value and its out-tangent.
  std::vector<glm::vec4> values{};
  Interpolation interpolation = Interpolation::linear;
};

/// An animation clip. A `Playback` refers to it by name.
struct ModelClip {
  std::string name;
  std::vector<ClipChannel> channels{};

  /// The clip's length, which is the time of its last key.
  float seconds() const;
};

/// Geometry, textures and animation. `Viewer::add_model` takes a model, and returns the `Mesh` that refers to it.
struct Model {
  static constexpr std::size_t max_vertices = std::size_t{1} << 24;  ///< Summed over all parts.
  static constexpr std::size_t max_indices = std::size_t{3} << 24;   ///< Summed over all parts.
  static constexpr std::size_t max_texels = std::size_t{1} << 28;    ///< Summed over all textures.
  static constexpr int max_texture_size = 16'384;                    ///< Along one side.
  static constexpr std::size_t max_file_bytes = std::size_t{1} << 30;
  static constexpr std::size_t max_clips = 16'384;
  static constexpr std::size_t max_keys = std::size_t{1} << 23;  ///< Summed over all clips.
  static constexpr std::size_t max_joints = 65'535;

  std::vector<ModelPart> parts;
  std::vector<Texture> textures{};

  // A model with no clips is static: its joints and weights are ignored, and its nodes only supply names.
  std::vector<ModelNode> nodes{};
  std::vector<ModelJoint> joints{};
  std::vector<ModelClip> clips{};

  /// Whether each part's `material` is used. `load_model` clears this, so set it to draw a file's transparent and unlit
  /// parts as such.
  bool use_materials = true;

  /// Whether simplified levels of detail (LODs) are generated, for when the model is small on screen. Clear this for a
  /// model that is often replaced.
  bool levels_of_detail = true;

  /// Whether shadows darken it. Clear this for a crowd of small models, where shadows are costly and barely visible.
  bool receives_shadows = true;

  /// One sentence for each feature of the model's file that is not drawn.
  std::vector<std::string> warnings{};

  /// Returns the clip of that name, or null if there is none.
  const ModelClip* find_clip(NameHash name) const;
};

/// Reads the default scene of a glTF 2.0 file, .gltf or .glb: its triangles, base colours with their textures, vertex
/// colours, nodes, skins and clips. On failure it throws an error that names the file and the cause.
Model load_model(const std::filesystem::path& file);

/// Returns `model` moved and scaled, along with its clips, so that its rest pose just fits in a sphere of `radius`
/// around the origin.
Model fit(Model model, float radius);

}  // namespace tw
