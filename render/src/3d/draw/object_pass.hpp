#pragma once

#include "3d/draw/instancer.hpp"
#include "3d/draw/mesh_library.hpp"

namespace tw::detail {

/// Draws the objects of a view. The `ObjectStore` and the view's uniforms must be bound.
class ObjectPass {
 public:
  ObjectPass(const Gl& gl, const MeshLibrary& meshes) : gl_(gl), meshes_(meshes) {}

  struct Context {
    const Scene& scene;
    const ViewObjects& objects;
    RenderPass pass;
    ShadowLookup shadows{};  ///< Whether shadow maps are bound, and how to sample them.
  };

  /// Call `draw_transparent` last, after `draw_opaque` and after anything else that is opaque.
  void draw_opaque(const Context& context);
  void draw_transparent(const Context& context);

 private:
  /// Some instances of one level of a model.
  struct Instances {
    const GpuModel& model;
    const DrawKey& key;
    GLint first;
    GLsizei count;
  };

  void begin_blending(RenderPass pass) const;
  void end_blending() const;
  void draw_mesh(const Context& context, const Draw& draw, GLint first_instance);
  void draw_parts(const Context& context, const Instances& instances, const HiddenParts* hidden);
  void draw_range(const Context& context, const Instances& instances, std::size_t first_part, std::size_t end_part);
  void draw_spheres(const Context& context, const Draw& draw);
  void draw_dots(const Context& context, const Draw& draw);

  const Gl& gl_;
  const MeshLibrary& meshes_;
  Programs programs_{gl_};
  Instancer instancer_{gl_, programs_};
  GlObject entry_array_ = GlObject::vertex_array(gl_);
  GlObject no_attributes_ = GlObject::vertex_array(gl_);
};

}  // namespace tw::detail
