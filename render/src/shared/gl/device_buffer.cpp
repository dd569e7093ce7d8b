#include "shared/gl/device_buffer.hpp"

#include <algorithm>
#include <utility>

#include <tickwork/runtime/error.hpp>

namespace tw::detail {

bool has_storage(const Gl& gl, std::size_t bytes) {
  bool out_of_memory = false;
  // An app's own errors may be queued first. A lost context reports errors for ever, so the loop is bounded.
  for (int i = 0; i < 8; ++i) out_of_memory = gl.GetError() == GL_OUT_OF_MEMORY || out_of_memory;
  GLint64 size = 0;
  gl.GetBufferParameteri64v(GL_COPY_WRITE_BUFFER, GL_BUFFER_SIZE, &size);
  return !out_of_memory && std::cmp_equal(size, bytes);
}

void throw_out_of_gpu_memory() { throw Error("OpenGL has no room for so many objects; draw fewer"); }

void DeviceBuffer::reserve(std::size_t bytes) {
  if (bytes <= capacity_) return;
  constexpr std::size_t least_texels = 4096;
  const std::size_t limit = gl_->integer(GL_MAX_TEXTURE_BUFFER_SIZE) * texel_bytes_;
  const std::size_t capacity = std::min(std::max({bytes, capacity_ * 3 / 2, least_texels * texel_bytes_}), limit);
  if (capacity < bytes) throw_out_of_gpu_memory();

  GlObject larger = GlObject::buffer(*gl_);
  gl_->BindBuffer(GL_COPY_WRITE_BUFFER, larger);
  if (gl_->has_buffer_storage()) {
    gl_->BufferStorage(GL_COPY_WRITE_BUFFER, static_cast<GLsizeiptr>(capacity), nullptr, 0);
  } else {
    gl_->BufferData(GL_COPY_WRITE_BUFFER, static_cast<GLsizeiptr>(capacity), nullptr, GL_STATIC_DRAW);
  }
  if (!has_storage(*gl_, capacity)) throw_out_of_gpu_memory();
  if (capacity_ > 0) {
    gl_->BindBuffer(GL_COPY_READ_BUFFER, buffer_);
    gl_->CopyBufferSubData(GL_COPY_READ_BUFFER, GL_COPY_WRITE_BUFFER, 0, 0, static_cast<GLsizeiptr>(capacity_));
  }
  buffer_ = std::move(larger);
  capacity_ = capacity;
  bind_texture(Gl::spare_unit);
  gl_->TexBuffer(GL_TEXTURE_BUFFER, format_, buffer_);
}

void DeviceBuffer::bind_texture(GLint unit) const {
  gl_->ActiveTexture(GL_TEXTURE0 + unit);
  gl_->BindTexture(GL_TEXTURE_BUFFER, texture_);
}

}  // namespace tw::detail
