#pragma once

#include "draw/mesh_library.hpp"
#include "scene/culling.hpp"

namespace tw::detail {

/// Draws a `DrawList`, in colour or as object numbers. Both run the same shaders, so a pick finds what the eye sees.
class ObjectPass {
 public:
  enum class Output { colors, numbers };

  ObjectPass(const Gl& gl, Output output);

  /// The `ObjectStore` and the view's uniforms must be bound.
  void draw(const DrawList& list, const MeshLibrary& meshes) const;

 private:
  struct MeshProgram {
    GlObject program;
    GLint part_color;
    GLint alpha_cutoff;
    GLint copies;
  };

  GlObject link(const char* defines, const char* vertex, const char* fragment) const;
  MeshProgram link_mesh_program(const char* defines) const;
  void stream(const ObjectList& objects) const;
  void draw_meshes(const GpuModel& model, const ObjectList& objects, GLenum front_face) const;
  void draw_spheres(const DrawList& list) const;
  void draw_dots(const GpuModel& model, const MeshDraws& draws) const;

  const Gl& gl_;
  Output output_;
  MeshProgram plain_meshes_;
  MeshProgram textured_meshes_;
  GlObject sprites_;
  GlObject quads_;
  GlObject dots_;
  GLint dot_radius_;
  GLint dot_color_;
  GlObject list_buffer_ = GlObject::buffer(gl_);    // Object numbers. Points take them as indices,
  GlObject list_texture_ = GlObject::texture(gl_);  // and instances look them up.
  GlObject vertex_array_ = GlObject::vertex_array(gl_);
};

}  // namespace tw::detail
