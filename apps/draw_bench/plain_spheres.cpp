#include "plain_spheres.hpp"

#include <shaders.hpp>

#include "3d/models/shapes.hpp"

namespace draw_bench {

namespace detail = tw::detail;

PlainSpheres::PlainSpheres(const tw::DrawContext& context)
    : gl_(context.find_function, true, {}),
      program_(detail::GlObject::program(gl_, {detail::shaders::plain_spheres_vert},
                                         {detail::shaders::plain_spheres_frag})) {
  const tw::ModelPart ball = detail::ball_model(16, 10).parts.front();  // 16 x (8 x 2 + 2) = 288 triangles.
  index_count_ = static_cast<GLsizei>(ball.indices.size());
  gl_.BindVertexArray(vertex_array_);
  gl_.BindBuffer(GL_ARRAY_BUFFER, vertices_);
  gl_.stream<tw::Vertex>(GL_ARRAY_BUFFER, ball.vertices);
  gl_.BindBuffer(GL_ELEMENT_ARRAY_BUFFER, indices_);
  gl_.stream<std::uint32_t>(GL_ELEMENT_ARRAY_BUFFER, ball.indices);
  for (const GLuint attribute : {0, 1}) {
    gl_.VertexAttribPointer(attribute, 3, GL_FLOAT, GL_FALSE, sizeof(tw::Vertex),
                            detail::buffer_offset(attribute * sizeof(glm::vec3)));
    gl_.EnableVertexAttribArray(attribute);
  }
}

void PlainSpheres::draw(const tw::Frame& frame, const tw::DrawContext& context) const {
  const glm::mat4 to_clip = context.projection * context.view;
  const GLint ball = gl_.GetUniformLocation(program_, "ball");
  const GLint color = gl_.GetUniformLocation(program_, "color");
  gl_.UseProgram(program_);
  gl_.UniformMatrix4fv(gl_.GetUniformLocation(program_, "to_clip"), 1, GL_FALSE, &to_clip[0].x);
  gl_.BindVertexArray(vertex_array_);
  gl_.Enable(GL_CULL_FACE);
  gl_.Disable(GL_BLEND);
  for (const tw::Batch& batch : frame.snapshot->batches()) {
    for (std::size_t chunk = 0; chunk < batch.chunk_count(); ++chunk) {
      const auto positions = batch.column<tw::Position>(chunk);
      const auto spheres = batch.column<tw::Sphere>(chunk).to;
      const auto colors = batch.column<tw::Color>(chunk).to;
      for (std::size_t row = 0; row < spheres.size(); ++row) {
        const glm::vec3 at = positions.from[row] + (positions.to[row] - positions.from[row]) * frame.alpha;
        const glm::vec3 tint = glm::vec3(colors[row].r, colors[row].g, colors[row].b) / 255.0F;
        gl_.Uniform4f(ball, at.x, at.y, at.z, 2 * spheres[row].radius);
        gl_.Uniform3fv(color, 1, &tint.r);
        gl_.DrawElements(GL_TRIANGLES, index_count_, GL_UNSIGNED_INT, nullptr);
      }
    }
  }
}

}  // namespace draw_bench
