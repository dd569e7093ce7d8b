#include "frame/pick_buffer.hpp"

#include <array>
#include <bit>

namespace tw::detail {

PickBuffer::PickBuffer(const Gl& gl) : gl_(gl) {
  gl.BindFramebuffer(GL_FRAMEBUFFER, framebuffer_);
  gl.BindRenderbuffer(GL_RENDERBUFFER, numbers_);
  gl.RenderbufferStorage(GL_RENDERBUFFER, GL_RG32UI, 1, 1);
  gl.FramebufferRenderbuffer(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER, numbers_);
  gl.BindRenderbuffer(GL_RENDERBUFFER, depth_);
  gl.RenderbufferStorage(GL_RENDERBUFFER, GL_DEPTH_COMPONENT24, 1, 1);
  gl.FramebufferRenderbuffer(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_RENDERBUFFER, depth_);
}

void PickBuffer::begin() const {
  constexpr std::array<GLuint, 4> nothing{};
  gl_.BindFramebuffer(GL_FRAMEBUFFER, framebuffer_);
  gl_.Disable(GL_SCISSOR_TEST);
  gl_.DepthMask(GL_TRUE);
  gl_.ClearBufferuiv(GL_COLOR, 0, nothing.data());
  gl_.Clear(GL_DEPTH_BUFFER_BIT);
}

std::optional<PickBuffer::Found> PickBuffer::read() const {
  std::array<GLuint, 2> pixel{};
  gl_.ReadPixels(0, 0, 1, 1, GL_RG_INTEGER, GL_UNSIGNED_INT, pixel.data());
  if (pixel[0] == 0) return std::nullopt;
  return Found{pixel[0] - 1, std::bit_cast<float>(pixel[1])};
}

}  // namespace tw::detail
