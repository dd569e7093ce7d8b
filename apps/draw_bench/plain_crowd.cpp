#include "plain_crowd.hpp"

#include <shaders.hpp>

namespace draw_bench {
namespace {

constexpr int max_plain_joints = 64;

/// Leaves one copy of each part, where the viewer would repeat a small model.
void keep_first_copy(tw::detail::PreparedModel& prepared) {
  std::erase_if(prepared.indices, [&](std::uint32_t index) { return prepared.vertices[index].copy > 0; });
}

}  // namespace

PlainCrowd::PlainCrowd(const tw::DrawContext& context, tw::Model model, std::vector<Member> members)
    : gl_(context.find_function, true, {}), members_(std::move(members)) {
  model.levels_of_detail = false;
  tw::detail::PreparedModel prepared = tw::detail::prepare(std::move(model));
  if (prepared.rig.joints > max_plain_joints) throw tw::Error("the plain shader has room for only 64 joints");
  keep_first_copy(prepared);
  index_count_ = static_cast<GLsizei>(prepared.indices.size());
  tw::detail::ModelUpload upload(gl_, std::move(prepared));
  std::size_t no_limit = SIZE_MAX;
  upload.advance(no_limit);
  model_ = upload.take();

  const tw::detail::PartShading& shading = model_.layout.parts.front().shading;
  const std::string defines = std::string(model_.rig_size.y > 0 ? "#define SKINNED\n" : "") +
                              (shading.faceted ? "#define FACETED\n" : "") +
                              (shading.texture ? "#define TEXTURED\n" : "");
  program_ = tw::detail::GlObject::program(gl_, {defines.c_str(), tw::detail::shaders::plain_crowd_vert},
                                           {defines.c_str(), tw::detail::shaders::plain_crowd_frag});
  if (model_.rig_size.y == 0) bind_members();
}

void PlainCrowd::bind_members() {
  gl_.BindVertexArray(model_.vertex_array);
  gl_.BindBuffer(GL_ARRAY_BUFFER, member_buffer_);
  gl_.BufferData(GL_ARRAY_BUFFER, std::ssize(std::as_bytes(std::span(members_))), members_.data(), GL_STATIC_DRAW);
  for (GLuint i = 0; i < 4; ++i) {
    gl_.VertexAttribPointer(4 + i, i < 3 ? 4 : 3, GL_FLOAT, GL_FALSE, sizeof(Member),
                            tw::detail::buffer_offset(i * sizeof(glm::vec4)));
    gl_.VertexAttribDivisor(4 + i, 1);
    gl_.EnableVertexAttribArray(4 + i);
  }
}

void PlainCrowd::draw(const tw::DrawContext& context) const {
  const auto uniform = [this](const char* name) { return gl_.GetUniformLocation(program_, name); };
  const tw::detail::PartShading& shading = model_.layout.parts.front().shading;
  const tw::Lighting lighting;
  const glm::vec3 to_sun = glm::mat3(context.view) * -glm::normalize(lighting.direction);
  gl_.UseProgram(program_);
  gl_.UniformMatrix4fv(uniform("to_eye"), 1, GL_FALSE, &context.view[0].x);
  gl_.UniformMatrix4fv(uniform("to_clip"), 1, GL_FALSE, &context.projection[0].x);
  gl_.Uniform3fv(uniform("to_sun"), 1, &to_sun.x);
  gl_.Uniform3fv(uniform("sun"), 1, &lighting.sun.x);
  gl_.Uniform3fv(uniform("ambient"), 1, &lighting.ambient.x);
  gl_.ActiveTexture(GL_TEXTURE0);
  gl_.BindTexture(GL_TEXTURE_2D, shading.texture ? GLuint{model_.textures[*shading.texture]} : 0);
  gl_.BindVertexArray(model_.vertex_array);
  (shading.two_sided ? gl_.Disable : gl_.Enable)(GL_CULL_FACE);
  gl_.Disable(GL_BLEND);
  if (model_.rig_size.y == 0) {
    gl_.DrawElementsInstanced(GL_TRIANGLES, index_count_, GL_UNSIGNED_INT, nullptr,
                              static_cast<GLsizei>(members_.size()));
    return;
  }

  const std::vector palette(model_.rig_size.y, glm::mat3x4(1));
  const GLint joints = uniform("palette");
  const GLint model = uniform("model");
  for (const Member& member : members_) {
    gl_.UniformMatrix3x4fv(joints, model_.rig_size.y, GL_FALSE, &palette[0][0].x);
    gl_.UniformMatrix3x4fv(model, 1, GL_FALSE, &member.model[0].x);
    gl_.DrawElements(GL_TRIANGLES, index_count_, GL_UNSIGNED_INT, nullptr);
  }
}

}  // namespace draw_bench
