#include "3d/draw/guide_pass.hpp"

#include <cstddef>
#include <shaders.hpp>

#include "shared/assets/srgb.hpp"

namespace tw::detail {

GuidePass::GuidePass(const Gl& gl)
    : gl_(gl),
      line_program_(GlObject::program(gl, {shaders::view, shaders::line_vert}, {shaders::line_frag})),
      ring_program_(GlObject::program(gl, {shaders::view, shaders::ring_vert}, {shaders::view, shaders::ring_frag})) {
  gl.BindVertexArray(line_array_);
  gl.BindBuffer(GL_ARRAY_BUFFER, line_buffer_);
  gl.VertexAttribPointer(0, 3, GL_FLOAT, GL_FALSE, sizeof(LineEnd), buffer_offset(offsetof(LineEnd, position)));
  gl.VertexAttribPointer(1, 4, GL_UNSIGNED_BYTE, GL_TRUE, sizeof(LineEnd), buffer_offset(offsetof(LineEnd, color)));
  gl.EnableVertexAttribArray(0);
  gl.EnableVertexAttribArray(1);
}

void GuidePass::draw_lines(std::span<const LineEnd> ends) const {
  if (ends.empty()) return;
  gl_.BindBuffer(GL_ARRAY_BUFFER, line_buffer_);
  gl_.stream(GL_ARRAY_BUFFER, ends);
  gl_.UseProgram(line_program_);
  gl_.BindVertexArray(line_array_);
  gl_.DrawArrays(GL_LINES, 0, static_cast<GLsizei>(ends.size()));
}

void GuidePass::draw_ring(const Ring& ring, const Projection& projection) const {
  const glm::vec3 at = projection.to_eye * glm::vec4(ring.center, 1);
  if (-at.z <= projection.near_plane) return;
  const float scale = projection.pixels_per_unit(-at.z);
  const glm::vec4 color = to_linear(ring.color);
  gl_.UseProgram(ring_program_);
  gl_.Uniform4f(gl_.GetUniformLocation(ring_program_, "ring"), at.x * scale, at.y * scale, ring.pixels(scale),
                ring.width);
  gl_.Uniform4fv(gl_.GetUniformLocation(ring_program_, "ring_color"), 1, &color.r);
  gl_.BindVertexArray(ring_array_);
  gl_.Disable(GL_DEPTH_TEST);
  gl_.DrawArrays(GL_TRIANGLE_STRIP, 0, 4);
  gl_.Enable(GL_DEPTH_TEST);
}

}  // namespace tw::detail
