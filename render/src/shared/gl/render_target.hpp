#pragma once

#include <glm/vec2.hpp>

#include <tickwork/render/image.hpp>

#include "shared/gl/gl.hpp"

namespace tw::detail {

/// The sRGB target that frames are drawn into. It is either a framebuffer of its own, which keeps its pixels from frame
/// to frame, or the window's back buffer, which saves a copy.
class RenderTarget {
 public:
  /// An offscreen context may have a window too, which is never drawn on.
  RenderTarget(const Gl& gl, int samples, bool offscreen);

  /// Binds a picture of `size` pixels for drawing. Only a `kept` picture can be read back, and a change of size
  /// discards its contents.
  void begin(glm::ivec2 size, bool kept);

  /// Binds the picture again, after another framebuffer has been bound.
  void bind() const;

  /// Resolves MSAA, after which drawing goes to the finished picture. Returns true if that took a copy, which
  /// overwrites all that was drawn on the previous finished picture.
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
