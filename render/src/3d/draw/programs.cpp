#include "3d/draw/programs.hpp"

#include <fmt/format.h>

#include <cstddef>
#include <shaders.hpp>

#include <tickwork/runtime/snapshot.hpp>

namespace tw::detail {
namespace {

using ProgramKind = ProgramKey::Kind;

/// By unit.
constexpr std::array sampler_names{"chunks",        "vectors",        "rotations",   "colors",
                                   "radii",         "playbacks",      "instances",   "rig",
                                   "node_matrices", "joint_matrices", "shadow_maps", "picture"};
static_assert(sampler_names.size() == unit::picture + 1);

std::string prelude_of(const ProgramKey& key) {
  std::string text = fmt::format(
      "#define ROWS_PER_CHUNK {}u\n#define STYLE_SHIFT {}\n#define QUATERNION_ORDER {}\n#define INSTANCE_TEXELS {}\n",
      Batch::rows_per_chunk, style_shift, offsetof(glm::quat, w) == 0 ? "yzwx" : "xyzw", instance_texels);
  for (const auto& [name, defined] : {std::pair{"PICKING", key.pass == RenderPass::pick},
                                      {"SHADOW_MAP", key.pass == RenderPass::shadow_map},
                                      {"SHADOWED", key.shadows.on},
                                      {"SOFT_SHADOWS", key.shadows.soft},
                                      {"ONE_CASCADE", key.shadows.one_cascade},
                                      {"STYLED", key.styled},
                                      {"SKINNED", key.skinned},
                                      {"TEXTURED", key.textured},
                                      {"CUTOUT", key.cutout},
                                      {"COPIED", key.copied},
                                      {"SMOOTH", key.smooth},
                                      {"FACETED", key.faceted},
                                      {"QUADS", key.kind == ProgramKind::sphere_quad}}) {
    if (defined) text += fmt::format("#define {}\n", name);
  }
  return text + shaders::view + shaders::matrix;
}

}  // namespace

GlObject Programs::link(const ProgramKey& key) const {
  using namespace shaders;
  const std::string text = prelude_of(key);
  const char* const prelude = text.c_str();
  const char* const fragment = "#define FRAGMENT\n";
  switch (key.kind) {
    case ProgramKind::mesh:
      return GlObject::program(gl_, {prelude, style, mesh_vert}, {prelude, fragment, style, light, output, mesh_frag});
    case ProgramKind::dot:
      return GlObject::program(gl_, {prelude, interpolation, object, style, light, dot_vert},
                               {prelude, fragment, style, light, output, dot_frag});
    case ProgramKind::instances:
      return GlObject::feedback_program(gl_, {prelude, interpolation, object, instance_vert},
                                        {"placement", "appearance", "clips"});
    case ProgramKind::nodes:
    case ProgramKind::joints:
      return GlObject::feedback_program(
          gl_, {prelude, interpolation, rig, key.kind == ProgramKind::nodes ? nodes_vert : joints_vert}, {"result"});
    default:
      return GlObject::program(gl_, {prelude, interpolation, object, style, sphere_vert},
                               {prelude, fragment, style, light, output, sphere_frag});
  }
}

const Program& Programs::use(const ProgramKey& key) {
  auto found = programs_.find(key);
  if (found == programs_.end()) {
    GlObject object = link(key);
    const auto locate = [this, name = GLuint{object}](const char* uniform) {
      return gl_.GetUniformLocation(name, uniform);
    };
    GLint number = 0;
    for (const char* sampler : sampler_names) gl_.ProgramUniform1i(object, locate(sampler), number++);
    found =
        programs_
            .emplace(key, Program{std::move(object), locate("first_instance"), locate("copies"), locate("rig_size"),
                                  locate("influences"), locate("alpha_cutoff"), locate("mesh_style"),
                                  locate("mesh_radius"), locate("mesh_color"), locate("listed"), locate("handedness")})
            .first;
  }
  gl_.UseProgram(found->second.object);
  return found->second;
}

}  // namespace tw::detail
