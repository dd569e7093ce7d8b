#include "draw/pick_buffer.hpp"

#include <array>

namespace tw::detail {

PickBuffer::PickBuffer(const Gl& gl) : gl_(gl) {
  gl.BindFramebuffer(GL_FRAMEBUFFER, framebuffer_);
  gl.BindRenderbuffer(GL_RENDERBUFFER, numbers_);
  gl.RenderbufferStorage(GL_RENDERBUFFER, GL_R32UI, 1, 1);
  gl.FramebufferRenderbuffer(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER, numbers_);
  gl.BindRenderbuffer(GL_RENDERBUFFER, depth_);
  gl.RenderbufferStorage(GL_RENDERBUFFER, GL_DEPTH_COMPONENT24, 1, 1);
  gl.FramebufferRenderbuffer(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_RENDERBUFFER, depth_);
  gl.BindBuffer(GL_COPY_WRITE_BUFFER, results_);
  gl.BufferData(GL_COPY_WRITE_BUFFER, capacity * sizeof(GLuint), nullptr, GL_STREAM_READ);
}

void PickBuffer::begin() const {
  constexpr std::array<GLuint, 4> nothing{};
  gl_.BindFramebuffer(GL_FRAMEBUFFER, framebuffer_);
  gl_.Disable(GL_SCISSOR_TEST);
  gl_.DepthMask(GL_TRUE);
  gl_.ClearBufferuiv(GL_COLOR, 0, nothing.data());
  gl_.Clear(GL_DEPTH_BUFFER_BIT);
}

void PickBuffer::keep(std::size_t slot) const {
  gl_.BindBuffer(GL_PIXEL_PACK_BUFFER, results_);
  gl_.ReadPixels(0, 0, 1, 1, GL_RED_INTEGER, GL_UNSIGNED_INT, const_cast<void*>(buffer_offset(slot * sizeof(GLuint))));
  gl_.BindBuffer(GL_PIXEL_PACK_BUFFER, 0);
}

std::optional<std::uint32_t> PickBuffer::read(std::size_t slot) const {
  GLuint number = 0;
  gl_.BindBuffer(GL_COPY_READ_BUFFER, results_);
  gl_.GetBufferSubData(GL_COPY_READ_BUFFER, static_cast<GLintptr>(slot * sizeof(GLuint)), sizeof(GLuint), &number);
  if (number == 0) return std::nullopt;
  return number - 1;
}

}  // namespace tw::detail
