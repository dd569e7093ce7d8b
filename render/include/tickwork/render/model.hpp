// Shapes of an app's own, from arrays or from a file:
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

/// The joints that move one vertex of a skin.
struct JointWeights {
  std::array<std::uint16_t, 4> joints{};  ///< Indices into `Model::joints`.
  glm::vec4 weights{1, 0, 0, 0};          ///< They are scaled to a sum of 1.
};

/// Triangles with one material. The colours of the vertex, the part, the texture and the object are multiplied.
struct ModelPart {
  std::vector<Vertex> vertices;          ///< In the model's space, even if the part hangs on a node.
  std::vector<std::uint32_t> indices{};  ///< Three a triangle, anticlockwise. If empty, the vertices are taken in turn.
  Color color{};
  std::optional<std::size_t> texture{};  ///< An index into `Model::textures`.
  float alpha_cutoff = 0;                ///< Unless it is blended, it has holes where its alpha is below this.
  bool two_sided = false;
  Material material{};
  std::string name{};                   ///< For `HiddenParts`.
  std::optional<std::size_t> node{};    ///< The node that it hangs on, and moves with unless it has `weights`.
  std::vector<JointWeights> weights{};  ///< For a skin, one for each vertex.
};

/// A frame of reference that clips can move. Its place in the model is the product of its own and its ancestors'
/// matrices.
struct ModelNode {
  std::string name{};
  std::optional<std::size_t> parent{};  ///< An index into `Model::nodes`.
  Pose rest{};                          ///< Relative to the parent, wherever a clip does not say otherwise.
};

/// A node that moves a skin.
struct ModelJoint {
  std::size_t node = 0;
  glm::mat4 inverse_bind{1};  ///< From the model's space to the node's, in the pose that the vertices have.
};

/// The keys of one property of one node.
struct ClipChannel {
  enum class Target { position, rotation, scale };
  enum class Interpolation { step, linear, cubic };

  std::size_t node = 0;
  Target target = Target::position;
  std::vector<float> times{};  ///< In seconds, in order.
  /// One for each time: x, y and z, and for a rotation w. A cubic key has three: its slope on the way in, its value,
  /// and its slope on the way out.
  std::vector<glm::vec4> values{};
  Interpolation interpolation = Interpolation::linear;
};

/// What a `Playback` names.
struct ModelClip {
  std::string name;
  std::vector<ClipChannel> channels{};

  /// Its length, which is the time of its last key.
  float seconds() const;
};

/// What a `Mesh` names.
struct Model {
  static constexpr std::size_t max_vertices = std::size_t{1} << 24;  ///< In all its parts.
  static constexpr std::size_t max_indices = std::size_t{3} << 24;   ///< Likewise.
  static constexpr std::size_t max_texels = std::size_t{1} << 28;    ///< In all its textures.
  static constexpr int max_texture_size = 16'384;                    ///< Along one side.
  static constexpr std::size_t max_file_bytes = std::size_t{1} << 30;
  static constexpr std::size_t max_clips = 16'384;
  static constexpr std::size_t max_keys = std::size_t{1} << 23;  ///< In all its clips.
  static constexpr std::size_t max_joints = 65'535;

  std::vector<ModelPart> parts;
  std::vector<Texture> textures{};

  // With no clips, nothing moves: joints and weights are ignored, and nodes only lend their names.
  std::vector<ModelNode> nodes{};
  std::vector<ModelJoint> joints{};
  std::vector<ModelClip> clips{};

  /// Whether each part's `material` counts. `load_model` clears it, so set it to have a file's transparent and unlit
  /// parts.
  bool use_materials = true;

  /// Whether coarser copies are made, for when it is small on screen. Clear it for a model that is often replaced.
  bool levels_of_detail = true;

  /// What its file has that is not drawn, a sentence each.
  std::vector<std::string> warnings{};

  /// The clip of that name, or null.
  const ModelClip* find_clip(NameHash name) const;
};

/// Reads the default scene of a glTF 2.0 file, .gltf or .glb: its triangles, base colours with their textures, vertex
/// colours, nodes, skins and clips. Throws with the file's name and the cause.
Model load_model(const std::filesystem::path& file);

/// `model`, moved and scaled with its clips so that at rest it just fits in a ball of `radius` around the origin.
Model fit(Model model, float radius);

}  // namespace tw
