#pragma once

#include "shared/gl/gl.hpp"

namespace tw::detail {

/// The sun's shadow maps: a depth texture array with a layer for each cascade.
class ShadowMaps {
 public:
  /// Throws if there is no room.
  ShadowMaps(const Gl& gl, int size);

  /// The size for a view of `pixels`, when up to `wanted` is allowed. A small view has no use for a large map.
  static int size_for(glm::ivec2 pixels, int wanted, int max_texture_size);

  /// Clears one layer and binds it for drawing.
  void begin(std::size_t layer) const;

  /// Ends the drawing of one or more layers, and binds them for light.glsl.
  void end() const;

 private:
  const Gl& gl_;
  GlObject texture_ = GlObject::texture(gl_);
  GlObject framebuffer_ = GlObject::framebuffer(gl_);
};

}  // namespace tw::detail
