#pragma once

#include <glm/vec2.hpp>

#include <tickwork/render/image.hpp>

#include "shared/gl/gl.hpp"

namespace tw::detail {

/// Where frames are drawn, in sRGB: a framebuffer of its own, which keeps its pixels from frame to frame, or else
/// straight on the window's back buffer, which saves a copy.
class RenderTarget {
 public:
  /// An offscreen context may have a window too, which is never drawn on.
  RenderTarget(const Gl& gl, int samples, bool offscreen);

  /// Directs drawing to a picture of `size` pixels. Only one that is `kept` can be read, and a new size discards it.
  void begin(glm::ivec2 size, bool kept);

  /// Directs drawing to it again, after something else has been drawn on.
  void bind() const;

  /// Averages the samples of each pixel. What is drawn after this lands on the finished picture. Returns true if
  /// that took a copy, which has wiped out all that was drawn on the last one.
  bool resolve() const;

  /// Whether a picture that is not kept goes straight on the window.
  bool can_draw_on_window() const { return can_draw_on_window_; }

  /// Whether the last picture is still there to draw on, and is of `size`.
  bool retains(glm::ivec2 size) const { return !on_window_ && size == size_; }

  /// Copies the finished picture to the window's back buffer, unless it was drawn there.
  void present() const;

  Image read() const;
  glm::ivec2 size() const { return size_; }

 private:
  struct Buffers {
    glm::ivec2 size{0, 0};
    GlObject framebuffer;
    GlObject color;
    GlObject depth;
    GLint samples = 1;  ///< A driver may give more than were asked for.
  };

  Buffers make_buffers(glm::ivec2 size, int samples, bool with_depth) const;

  const Gl& gl_;
  int samples_;
  bool can_draw_on_window_;
  bool on_window_ = false;
  glm::ivec2 size_{0, 0};
  Buffers finished_;
  Buffers multisampled_;  // Empty without MSAA.
  GlObject resolve_program_;
  GlObject no_attributes_ = GlObject::vertex_array(gl_);
};

}  // namespace tw::detail
