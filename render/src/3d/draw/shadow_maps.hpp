#pragma once

#include "shared/gl/gl.hpp"

namespace tw::detail {

/// The depths that the sun sees, a layer for each cascade. They take no memory until one is drawn.
class ShadowMaps {
 public:
  explicit ShadowMaps(const Gl& gl) : gl_(gl), max_size_(std::min(gl.integer(GL_MAX_TEXTURE_SIZE), 8192)) {}

  /// The size that a map has when `wanted` is asked for.
  int size_for(int wanted) const { return std::clamp(wanted, 64, max_size_); }

  /// Clears one layer and directs drawing to it. Throws if there is no room.
  void begin(std::size_t layer, int size);

  /// Ends the drawing of one or more layers, and binds them for light.glsl.
  void end() const;

 private:
  void allocate(int size);

  const Gl& gl_;
  int max_size_;
  int size_ = 0;
  GlObject texture_;
  GlObject framebuffer_;
};

}  // namespace tw::detail
