#include "shared/gl/render_target.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <shaders.hpp>

#include <tickwork/runtime/error.hpp>

namespace tw::detail {

namespace {

bool window_is_srgb(const Gl& gl) {
  gl.BindFramebuffer(GL_FRAMEBUFFER, 0);
  if (gl.CheckFramebufferStatus(GL_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE) return false;
  GLint encoding = GL_LINEAR;
  gl.GetFramebufferAttachmentParameteriv(GL_FRAMEBUFFER, GL_BACK_LEFT, GL_FRAMEBUFFER_ATTACHMENT_COLOR_ENCODING,
                                         &encoding);
  return encoding == GL_SRGB;
}

}  // namespace

RenderTarget::RenderTarget(const Gl& gl, int samples, bool offscreen)
    : gl_(gl),
      samples_(std::min({samples, gl.integer(GL_MAX_SAMPLES), gl.integer(GL_MAX_COLOR_TEXTURE_SAMPLES)})),
      can_draw_on_window_(!offscreen && samples_ <= 1 && window_is_srgb(gl)) {
  if (samples_ > 1) resolve_program_ = GlObject::program(gl, {shaders::fullscreen_vert}, {shaders::resolve_frag});
}

RenderTarget::Buffers RenderTarget::make_buffers(glm::ivec2 size, int samples, bool with_depth) const {
  const auto attach = [&](GLenum attachment, GLenum format) {
    GlObject buffer = GlObject::renderbuffer(gl_);
    gl_.BindRenderbuffer(GL_RENDERBUFFER, buffer);
    gl_.RenderbufferStorageMultisample(GL_RENDERBUFFER, samples, format, size.x, size.y);
    gl_.FramebufferRenderbuffer(GL_FRAMEBUFFER, attachment, GL_RENDERBUFFER, buffer);
    return buffer;
  };
  Buffers target{.size = size, .framebuffer = GlObject::framebuffer(gl_)};
  gl_.BindFramebuffer(GL_FRAMEBUFFER, target.framebuffer);
  if (samples > 1) {
    target.color = GlObject::texture(gl_);
    gl_.BindTexture(GL_TEXTURE_2D_MULTISAMPLE, target.color);
    gl_.TexImage2DMultisample(GL_TEXTURE_2D_MULTISAMPLE, samples, GL_SRGB8_ALPHA8, size.x, size.y, GL_TRUE);
    gl_.FramebufferTexture(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, target.color, 0);
    gl_.GetTexLevelParameteriv(GL_TEXTURE_2D_MULTISAMPLE, 0, GL_TEXTURE_SAMPLES, &target.samples);
  } else {
    target.color = attach(GL_COLOR_ATTACHMENT0, GL_SRGB8_ALPHA8);
  }
  if (with_depth) target.depth = attach(GL_DEPTH_ATTACHMENT, GL_DEPTH_COMPONENT24);
  if (gl_.CheckFramebufferStatus(GL_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE) {
    throw Error(fmt::format("OpenGL has no room for a picture of {}x{}; use a smaller size", size.x, size.y));
  }
  return target;
}

void RenderTarget::begin(glm::ivec2 size, bool kept) {
  const bool multisampling = samples_ > 1;
  size_ = size;
  on_window_ = can_draw_on_window_ && !kept;
  if (!on_window_ && size != finished_.size) {
    if (multisampling) multisampled_ = make_buffers(size, samples_, true);
    finished_ = make_buffers(size, 0, !multisampling);
  }
  bind();
}

void RenderTarget::bind() const {
  const Buffers& own = samples_ > 1 ? multisampled_ : finished_;
  gl_.BindFramebuffer(GL_FRAMEBUFFER, on_window_ ? 0 : GLuint{own.framebuffer});
  gl_.Enable(GL_FRAMEBUFFER_SRGB);
}

bool RenderTarget::resolve() const {
  gl_.BindFramebuffer(GL_FRAMEBUFFER, on_window_ ? 0 : GLuint{finished_.framebuffer});
  if (samples_ <= 1) return false;
  for (const GLenum test : {GL_SCISSOR_TEST, GL_DEPTH_TEST, GL_CULL_FACE, GL_BLEND}) gl_.Disable(test);
  gl_.Enable(GL_FRAMEBUFFER_SRGB);
  gl_.viewport({{0, 0}, size_});
  gl_.ActiveTexture(GL_TEXTURE0);
  gl_.BindTexture(GL_TEXTURE_2D_MULTISAMPLE, multisampled_.color);
  gl_.UseProgram(resolve_program_);
  gl_.Uniform1i(gl_.GetUniformLocation(resolve_program_, "samples"), multisampled_.samples);
  gl_.BindVertexArray(no_attributes_);
  gl_.DrawArrays(GL_TRIANGLES, 0, 3);
  return true;
}

void RenderTarget::present() const {
  if (on_window_) return;
  gl_.Disable(GL_FRAMEBUFFER_SRGB);  // The bytes are sRGB already.
  gl_.Disable(GL_SCISSOR_TEST);
  gl_.BindFramebuffer(GL_READ_FRAMEBUFFER, finished_.framebuffer);
  gl_.BindFramebuffer(GL_DRAW_FRAMEBUFFER, 0);
  gl_.BlitFramebuffer(0, 0, size_.x, size_.y, 0, 0, size_.x, size_.y, GL_COLOR_BUFFER_BIT, GL_NEAREST);
}

Image RenderTarget::read() const {
  Image image{size_.x, size_.y, std::vector<Color>(static_cast<std::size_t>(size_.x) * size_.y)};
  gl_.BindFramebuffer(GL_READ_FRAMEBUFFER, finished_.framebuffer);
  gl_.ReadPixels(0, 0, size_.x, size_.y, GL_RGBA, GL_UNSIGNED_BYTE, image.pixels.data());
  const auto row = [&](int y) { return image.pixels.begin() + static_cast<std::ptrdiff_t>(y) * size_.x; };
  for (int y = 0; y < size_.y / 2; ++y) std::swap_ranges(row(y), row(y + 1), row(size_.y - 1 - y));
  for (Color& pixel : image.pixels) pixel.a = 255;
  return image;
}

}  // namespace tw::detail
