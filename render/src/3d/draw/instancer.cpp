#include "3d/draw/instancer.hpp"

namespace tw::detail {
namespace {

constexpr std::size_t instance_bytes = instance_texels * sizeof(glm::vec4);
constexpr std::size_t matrix_bytes = 3 * sizeof(glm::vec4);

}  // namespace

void bind_entries(const Gl& gl, const DeviceBuffer& list, std::size_t first, bool per_instance) {
  gl.BindBuffer(GL_ARRAY_BUFFER, list.name());
  gl.VertexAttribIPointer(0, 1, GL_UNSIGNED_INT, 0, buffer_offset(first * sizeof(std::uint32_t)));
  gl.VertexAttribDivisor(0, per_instance ? 1 : 0);
  gl.EnableVertexAttribArray(0);
}

// The result is left bound to `unit`.
void Instancer::capture(DeviceBuffer& output, std::size_t bytes, GLint unit, FunctionRef<void()> draw) const {
  output.reserve(bytes);
  gl_.BindBufferBase(GL_TRANSFORM_FEEDBACK_BUFFER, 0, output.name());
  gl_.Enable(GL_RASTERIZER_DISCARD);
  gl_.BeginTransformFeedback(GL_POINTS);
  draw();
  gl_.EndTransformFeedback();
  gl_.Disable(GL_RASTERIZER_DISCARD);
  gl_.BindBufferBase(GL_TRANSFORM_FEEDBACK_BUFFER, 0, 0);
  output.bind_texture(unit);
}

void Instancer::make_instances(const ViewObjects& objects, RenderPass pass) {
  const DrawList& list = objects.list();
  const auto is_mesh = [](const Draw& draw) { return draw.key.shape == DrawKey::Shape::mesh; };
  const std::size_t transparent =
      std::ranges::any_of(list.transparent, is_mesh) ? list.sorted.size() - list.first_transparent : 0;
  if (list.mesh_instances + transparent == 0) return;

  programs_.use({ProgramKey::Kind::instances, pass == RenderPass::pick ? RenderPass::pick : RenderPass::color});
  gl_.BindVertexArray(entry_array_);
  capture(instances_, (list.mesh_instances + transparent) * instance_bytes, unit::instances, [&] {
    if (const auto& [firsts, counts] = list.mesh_ranges; !firsts.empty()) {
      bind_entries(gl_, objects.entries());
      gl_.MultiDrawArrays(GL_POINTS, firsts.data(), counts.data(), static_cast<GLsizei>(firsts.size()));
    }
    if (transparent > 0) {
      bind_entries(gl_, objects.sorted(), list.first_transparent);
      gl_.DrawArrays(GL_POINTS, 0, static_cast<GLsizei>(transparent));
    }
  });
}

void Instancer::bind_instances(GLint first) const {
  constexpr GLuint placement = 6;  // These are locations in mesh.vert.glsl.
  constexpr GLuint appearance = 9;
  const auto offset = [first](GLuint location) {
    return buffer_offset(first * instance_bytes + (location - placement) * sizeof(glm::vec4));
  };
  gl_.BindBuffer(GL_ARRAY_BUFFER, instances_.name());
  gl_.VertexAttribIPointer(appearance, 4, GL_UNSIGNED_INT, instance_bytes, offset(appearance));
  for (GLuint location = placement; location <= appearance; ++location) {
    if (location != appearance)
      gl_.VertexAttribPointer(location, 4, GL_FLOAT, GL_FALSE, instance_bytes, offset(location));
    gl_.VertexAttribDivisor(location, 1);
    gl_.EnableVertexAttribArray(location);
  }
}

GLsizei Instancer::max_posed(const GpuModel& model) {
  constexpr int max_matrices = 1 << 20;
  return std::max(max_matrices / std::max(model.rig_size.x, model.rig_size.y), 1);
}

void Instancer::pose(const GpuModel& model, GLint first, GLsizei count) {
  gl_.ActiveTexture(GL_TEXTURE0 + unit::rig);
  gl_.BindTexture(GL_TEXTURE_BUFFER, model.rig_texture);
  gl_.BindVertexArray(no_attributes_);
  const auto run = [&](ProgramKey::Kind kind, GLsizei matrices, DeviceBuffer& output, GLint unit) {
    if (matrices == 0) return;
    const Program& program = programs_.use({kind});
    gl_.Uniform2iv(program.rig_size, 1, &model.rig_size.x);
    gl_.Uniform1i(program.first_instance, first);
    capture(output, matrices * matrix_bytes, unit, [&] { gl_.DrawArrays(GL_POINTS, 0, matrices); });
  };
  run(ProgramKey::Kind::nodes, count * model.rig_size.x, node_matrices_, unit::node_matrices);
  run(ProgramKey::Kind::joints, count * model.rig_size.y, joint_matrices_, unit::joint_matrices);
}

}  // namespace tw::detail
