#pragma once

#include <glm/vec2.hpp>

#include <tickwork/render/image.hpp>

#include "gl/gl.hpp"

namespace tw::detail {

/// The framebuffer that frames are drawn into, with or without a window. It is sRGB, and keeps its pixels from frame
/// to frame.
class Canvas {
 public:
  Canvas(const Gl& gl, int samples);

  /// Makes it `size` pixels, which discards them if that is a change, and directs drawing to it.
  void begin(glm::ivec2 size);

  /// Averages the samples of each pixel. What is drawn after this lands on the finished picture.
  void resolve() const;

  /// Copies the finished picture to the window's back buffer.
  void present() const;

  Image read() const;
  glm::ivec2 size() const { return size_; }

 private:
  struct Target {
    GlObject framebuffer;
    GlObject color;
    GlObject depth;
  };

  Target make_target(glm::ivec2 size, int samples, bool with_depth) const;
  void copy(GLuint from, GLuint to) const;

  const Gl& gl_;
  int samples_;
  glm::ivec2 size_{0, 0};
  Target finished_;
  Target multisampled_;  // Empty without MSAA.
};

}  // namespace tw::detail
