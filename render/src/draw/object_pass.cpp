#include "draw/object_pass.hpp"

#include <fmt/format.h>

#include <cstddef>
#include <shaders.hpp>

#include "draw/object_store.hpp"

namespace tw::detail {
namespace {

constexpr GLint list_unit = ObjectStore::samplers.size();
constexpr GLint picture_unit = list_unit + 1;

}  // namespace

ObjectPass::ObjectPass(const Gl& gl, Output output)
    : gl_(gl),
      output_(output),
      plain_meshes_(link_mesh_program("")),
      textured_meshes_(link_mesh_program("#define TEXTURED")),
      sprites_(link("", shaders::sphere_vert, shaders::sphere_frag)),
      quads_(link("#define QUADS", shaders::sphere_vert, shaders::sphere_frag)),
      dots_(link("", shaders::dot_vert, shaders::dot_frag)),
      dot_radius_(gl.GetUniformLocation(dots_, "mesh_radius")),
      dot_color_(gl.GetUniformLocation(dots_, "mesh_color")) {
  gl.BindVertexArray(vertex_array_);
  gl.BindBuffer(GL_ELEMENT_ARRAY_BUFFER, list_buffer_);
}

GlObject ObjectPass::link(const char* defines, const char* vertex, const char* fragment) const {
  const std::string prelude = fmt::format("{}\n{}\n#define ROWS_PER_CHUNK {}u\n#define QUATERNION_ORDER {}\n", defines,
                                          output_ == Output::numbers ? "#define PICKING" : "", Batch::rows_per_chunk,
                                          offsetof(glm::quat, w) == 0 ? "yzwx" : "xyzw");
  GlObject program = GlObject::program(gl_, {prelude.c_str(), shaders::view, shaders::object, vertex},
                                       {prelude.c_str(), shaders::view, shaders::output, fragment});
  GLint unit = 0;
  for (const char* name : ObjectStore::samplers)
    gl_.ProgramUniform1i(program, gl_.GetUniformLocation(program, name), unit++);
  gl_.ProgramUniform1i(program, gl_.GetUniformLocation(program, "listed"), list_unit);
  gl_.ProgramUniform1i(program, gl_.GetUniformLocation(program, "picture"), picture_unit);
  return program;
}

ObjectPass::MeshProgram ObjectPass::link_mesh_program(const char* defines) const {
  GlObject program = link(defines, shaders::mesh_vert, shaders::mesh_frag);
  const GLint part_color = gl_.GetUniformLocation(program, "part_color");
  const GLint alpha_cutoff = gl_.GetUniformLocation(program, "alpha_cutoff");
  const GLint copies = gl_.GetUniformLocation(program, "copies");
  return {std::move(program), part_color, alpha_cutoff, copies};
}

void ObjectPass::draw(const DrawList& list, const MeshLibrary& meshes) const {
  gl_.Enable(GL_DEPTH_TEST);
  gl_.DepthFunc(GL_LEQUAL);
  gl_.DepthMask(GL_TRUE);
  gl_.Disable(GL_BLEND);
  for (const std::uint32_t id : list.used) {
    draw_meshes(meshes[Mesh{id}], list.meshes[id].solid, GL_CCW);
    draw_meshes(meshes[Mesh{id}], list.meshes[id].mirrored, GL_CW);
  }
  gl_.FrontFace(GL_CCW);
  gl_.Disable(GL_CULL_FACE);

  if (output_ == Output::colors) gl_.Enable(GL_BLEND);
  gl_.BlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
  gl_.Enable(GL_PROGRAM_POINT_SIZE);
  draw_spheres(list);

  // Dots are mostly edge. If they wrote depth, the faint rim of one would blank its neighbour, and a crowd would
  // flicker.
  gl_.DepthMask(GL_FALSE);
  if (!list.writes_depth()) gl_.Disable(GL_DEPTH_TEST);
  for (const std::uint32_t id : list.used) draw_dots(meshes[Mesh{id}], list.meshes[id]);
  gl_.Enable(GL_DEPTH_TEST);
  gl_.DepthMask(GL_TRUE);
}

void ObjectPass::stream(const ObjectList& objects) const {
  gl_.BindBuffer(GL_TEXTURE_BUFFER, list_buffer_);
  gl_.stream<std::uint32_t>(GL_TEXTURE_BUFFER, objects);
  gl_.ActiveTexture(GL_TEXTURE0 + list_unit);
  gl_.BindTexture(GL_TEXTURE_BUFFER, list_texture_);
  gl_.TexBuffer(GL_TEXTURE_BUFFER, GL_R32I, list_buffer_);
}

void ObjectPass::draw_meshes(const GpuModel& model, const ObjectList& objects, GLenum front_face) const {
  if (objects.empty()) return;
  stream(objects);
  gl_.ActiveTexture(GL_TEXTURE0 + picture_unit);
  gl_.FrontFace(front_face);
  gl_.BindVertexArray(model.vertex_array);
  for (const GpuModel::Part& part : model.parts) {
    const MeshProgram& shading = part.texture != 0 ? textured_meshes_ : plain_meshes_;
    gl_.UseProgram(shading.program);
    gl_.Uniform4fv(shading.part_color, 1, &part.color.r);
    gl_.Uniform1f(shading.alpha_cutoff, part.alpha_cutoff);
    gl_.BindTexture(GL_TEXTURE_2D, part.texture);
    (part.two_sided ? gl_.Disable : gl_.Enable)(GL_CULL_FACE);

    const auto draw_copies = [&](GLint first_object, GLsizei copies, GLsizei instances) {
      if (copies * instances == 0) return;
      gl_.Uniform4i(shading.copies, first_object, copies, part.first_vertex, part.vertex_count);
      gl_.DrawElementsInstancedBaseVertex(GL_TRIANGLES, copies * part.index_count, GL_UNSIGNED_INT,
                                          buffer_offset(part.first_index * sizeof(std::uint32_t)), instances,
                                          part.first_vertex);
    };
    const auto count = static_cast<GLsizei>(objects.size());
    draw_copies(0, part.copies, count / part.copies);
    draw_copies(count - count % part.copies, count % part.copies, 1);
  }
}

void ObjectPass::draw_spheres(const DrawList& list) const {
  if (!list.sprites.empty()) {
    stream(list.sprites);
    gl_.UseProgram(sprites_);
    gl_.BindVertexArray(vertex_array_);
    gl_.DrawElements(GL_POINTS, static_cast<GLsizei>(list.sprites.size()), GL_UNSIGNED_INT, nullptr);
  }
  if (!list.quads.empty()) {
    stream(list.quads);
    gl_.UseProgram(quads_);
    gl_.BindVertexArray(vertex_array_);
    gl_.DrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, static_cast<GLsizei>(list.quads.size()));
  }
}

void ObjectPass::draw_dots(const GpuModel& model, const MeshDraws& draws) const {
  if (draws.dot_runs.empty()) return;
  if (!draws.dots.empty()) stream(draws.dots);
  gl_.UseProgram(dots_);
  gl_.Uniform1f(dot_radius_, model.dot_radius);
  gl_.Uniform3fv(dot_color_, 1, &model.dot_color.r);
  gl_.BindVertexArray(vertex_array_);
  for (const DotRun& run : draws.dot_runs) {
    const auto count = static_cast<GLsizei>(run.count);
    if (run.listed) {
      gl_.DrawElements(GL_POINTS, count, GL_UNSIGNED_INT, buffer_offset(run.first * sizeof(std::uint32_t)));
    } else {
      gl_.DrawArrays(GL_POINTS, static_cast<GLint>(run.first), count);
    }
  }
}

}  // namespace tw::detail
