#include "3d/draw/gpu_model.hpp"

#include <algorithm>
#include <cstddef>

namespace tw::detail {
namespace {

GLint wrap_mode(Texture::Wrap wrap) {
  if (wrap == Texture::Wrap::repeat) return GL_REPEAT;
  return wrap == Texture::Wrap::mirror ? GL_MIRRORED_REPEAT : GL_CLAMP_TO_EDGE;
}

}  // namespace

ModelUpload::ModelUpload(const Gl& gl, PreparedModel source)
    : gl_(gl), source_(std::move(source)), model_{.layout = std::move(source_.layout)} {
  for (std::size_t i = 0; i < source_.mipmaps.size(); ++i) plan_texture(source_.textures[i], source_.mipmaps[i]);
  model_.vertices = plan_buffer(std::as_bytes(std::span(source_.vertices)));
  model_.indices = plan_buffer(std::as_bytes(std::span(source_.indices)));
  if (!source_.weights.empty()) {
    model_.weights = plan_buffer(std::as_bytes(std::span(source_.weights)));
    model_.rig = plan_buffer(std::as_bytes(std::span(source_.rig.texels)));
    model_.rig_size = {source_.rig.nodes, source_.rig.joints};
    model_.rig_texture = GlObject::texture(gl);
    gl.BindTexture(GL_TEXTURE_BUFFER, model_.rig_texture);
    gl.TexBuffer(GL_TEXTURE_BUFFER, GL_RGBA32UI, model_.rig);
  }
  model_.vertex_array = GlObject::vertex_array(gl);
  describe_vertices();
}

void ModelUpload::plan_texture(const Texture& texture, std::span<const Image> levels) {
  const GLuint name = model_.textures.emplace_back(GlObject::texture(gl_));
  gl_.BindTexture(GL_TEXTURE_2D, name);
  gl_.TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, wrap_mode(texture.wrap_u));
  gl_.TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, wrap_mode(texture.wrap_v));
  gl_.TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_LINEAR);
  gl_.TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, texture.smooth ? GL_LINEAR : GL_NEAREST);
  GLint level = 0;
  for (const Image& image : levels)
    transfers_.push_back({name, std::as_bytes(std::span(image.pixels)), 0, &image, level++});
}

GlObject ModelUpload::plan_buffer(std::span<const std::byte> bytes) {
  GlObject buffer = GlObject::buffer(gl_);
  gl_.BindBuffer(GL_COPY_WRITE_BUFFER, buffer);
  if (gl_.has_buffer_storage()) {
    gl_.BufferStorage(GL_COPY_WRITE_BUFFER, std::ssize(bytes), nullptr, GL_DYNAMIC_STORAGE_BIT);
  } else {
    gl_.BufferData(GL_COPY_WRITE_BUFFER, std::ssize(bytes), nullptr, GL_DYNAMIC_DRAW);  // It is filled in slices.
  }
  transfers_.push_back({buffer, bytes});
  return buffer;
}

void ModelUpload::describe_vertices() const {
  GLuint next = 0;
  const auto add = [&](GLint size, GLenum type, GLsizei stride, std::size_t offset) {
    gl_.VertexAttribPointer(next, size, type, type == GL_FLOAT ? GL_FALSE : GL_TRUE, stride, buffer_offset(offset));
    gl_.EnableVertexAttribArray(next++);
  };
  gl_.BindVertexArray(model_.vertex_array);
  gl_.BindBuffer(GL_ELEMENT_ARRAY_BUFFER, model_.indices);
  gl_.BindBuffer(GL_ARRAY_BUFFER, model_.vertices);
  add(4, GL_FLOAT, sizeof(PackedVertex), offsetof(PackedVertex, position));
  add(3, GL_FLOAT, sizeof(PackedVertex), offsetof(PackedVertex, normal));
  add(2, GL_FLOAT, sizeof(PackedVertex), offsetof(PackedVertex, uv));
  add(4, GL_UNSIGNED_SHORT, sizeof(PackedVertex), offsetof(PackedVertex, color));
  if (source_.weights.empty()) return;
  gl_.BindBuffer(GL_ARRAY_BUFFER, model_.weights);
  gl_.VertexAttribIPointer(next, 4, GL_UNSIGNED_SHORT, sizeof(JointWeights),
                           buffer_offset(offsetof(JointWeights, joints)));
  gl_.EnableVertexAttribArray(next++);
  add(4, GL_FLOAT, sizeof(JointWeights), offsetof(JointWeights, weights));
}

bool ModelUpload::advance(std::size_t& budget) {
  while (!transfers_.empty() && budget > 0) {
    Transfer& transfer = transfers_.front();
    const std::size_t copied = copy_some(transfer, budget);
    budget -= std::min(budget, copied);
    transfer.offset += copied;
    transfer.bytes = transfer.bytes.subspan(copied);
    if (transfer.bytes.empty()) transfers_.pop_front();
  }
  return transfers_.empty();
}

std::size_t ModelUpload::copy_some(const Transfer& transfer, std::size_t budget) const {
  const std::size_t bytes = std::min(budget, transfer.bytes.size());
  if (!transfer.image) {
    gl_.BindBuffer(GL_COPY_WRITE_BUFFER, transfer.destination);
    gl_.BufferSubData(GL_COPY_WRITE_BUFFER, static_cast<GLintptr>(transfer.offset), static_cast<GLsizeiptr>(bytes),
                      transfer.bytes.data());
    return bytes;
  }
  const Image& image = *transfer.image;
  const std::size_t row_bytes = image.width * sizeof(Color);
  const std::size_t rows = std::max<std::size_t>(bytes / row_bytes, 1);
  gl_.BindTexture(GL_TEXTURE_2D, transfer.destination);
  if (transfer.offset == 0) {
    gl_.TexImage2D(GL_TEXTURE_2D, transfer.level, GL_SRGB8_ALPHA8, image.width, image.height, 0, GL_RGBA,
                   GL_UNSIGNED_BYTE, nullptr);
  }
  gl_.TexSubImage2D(GL_TEXTURE_2D, transfer.level, 0, static_cast<GLint>(transfer.offset / row_bytes), image.width,
                    static_cast<GLsizei>(rows), GL_RGBA, GL_UNSIGNED_BYTE, transfer.bytes.data());
  return rows * row_bytes;
}

}  // namespace tw::detail
