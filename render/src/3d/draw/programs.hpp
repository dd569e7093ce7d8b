#pragma once

#include <map>

#include "3d/scene/draw_key.hpp"
#include "shared/gl/gl.hpp"

namespace tw::detail {

/// The texture unit of each sampler, which has the same name in the shaders.
namespace unit {
enum : GLint {
  chunks,
  vectors,
  rotations,
  colors,
  radii,
  playbacks,
  instances,
  rig,
  node_matrices,
  joint_matrices,
  shadow_maps,
  picture,
};
}  // namespace unit

/// What instance.vert.glsl writes for each object.
inline constexpr int instance_texels = 5;

/// How a program looks up shadows.
struct ShadowLookup {
  bool on = false;
  bool soft = false;
  bool one_cascade = false;

  auto operator<=>(const ShadowLookup&) const = default;
};

/// Names one of the programs that draw objects. Every pass runs the same shaders, so a pick finds what the eye sees.
struct ProgramKey {
  enum class Kind : std::uint8_t { mesh, dot, sphere_sprite, sphere_quad, instances, nodes, joints };

  Kind kind = Kind::mesh;
  RenderPass pass = RenderPass::color;
  ShadowLookup shadows{};
  bool styled = false;  ///< Whether anything is unlit or blended.

  // For a mesh.
  bool copied = false;
  bool skinned = false;
  bool textured = false;
  bool cutout = false;
  bool smooth = false;
  bool faceted = false;

  std::strong_ordering operator<=>(const ProgramKey&) const = default;
};

/// A linked program, with the locations of the uniforms that change between draws. OpenGL ignores those that the
/// program lacks.
struct Program {
  GlObject object;
  GLint first_instance;
  GLint copies;
  GLint rig_size;
  GLint influences;
  GLint alpha_cutoff;
  GLint mesh_style;
  GLint mesh_radius;
  GLint mesh_color;
  GLint listed;
  GLint handedness;
};

/// Links each program when it is first needed.
class Programs {
 public:
  explicit Programs(const Gl& gl) : gl_(gl) {}

  /// Binds the program for `key`, and returns it.
  const Program& use(const ProgramKey& key);

 private:
  GlObject link(const ProgramKey& key) const;

  const Gl& gl_;
  std::map<ProgramKey, Program> programs_;
};

}  // namespace tw::detail
