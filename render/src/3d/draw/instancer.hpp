#pragma once

#include <tickwork/runtime/detail/function_ref.hpp>

#include "3d/draw/gpu_model.hpp"
#include "3d/draw/programs.hpp"
#include "3d/draw/view_objects.hpp"

namespace tw::detail {

/// Computes on the GPU, by transform feedback, what a mesh's vertices read: each object's transform and colour, and the
/// skinning matrix of each of its joints. The results never leave the GPU.
class Instancer {
 public:
  Instancer(const Gl& gl, Programs& programs) : gl_(gl), programs_(programs) {}

  /// Writes the instance data of a view's opaque meshes, followed by that of its transparent objects.
  void make_instances(const ViewObjects& objects, RenderPass pass);

  /// Gives the bound vertex array the attributes of the instances from `first` on.
  void bind_instances(GLint first) const;

  /// The most instances of `model` that can be posed at once.
  static GLsizei max_posed(const GpuModel& model);

  /// Computes the skinning matrices of `count` instances from `first`, replacing those of the last call.
  void pose(const GpuModel& model, GLint first, GLsizei count);

 private:
  void capture(DeviceBuffer& output, std::size_t bytes, GLint unit, FunctionRef<void()> draw) const;

  const Gl& gl_;
  Programs& programs_;
  DeviceBuffer instances_{gl_, GL_RGBA32UI, sizeof(glm::vec4)};
  DeviceBuffer node_matrices_{gl_, GL_RGBA32UI, sizeof(glm::vec4)};
  DeviceBuffer joint_matrices_{gl_, GL_RGBA32UI, sizeof(glm::vec4)};
  GlObject entry_array_ = GlObject::vertex_array(gl_);
  GlObject no_attributes_ = GlObject::vertex_array(gl_);
};

/// Gives the bound vertex array the attribute `entry` of object.glsl, from the entry `first` of `list` on.
void bind_entries(const Gl& gl, const DeviceBuffer& list, std::size_t first = 0, bool per_instance = false);

}  // namespace tw::detail
