#pragma once

#include "shared/gl/gl.hpp"
#include "shared/render_view.hpp"

namespace tw::detail {

/// Draws the guides, which cannot be picked: debug lines and the selection ring. The view's uniforms must be bound.
class GuidePass {
 public:
  explicit GuidePass(const Gl& gl);

  /// Draws a line for each pair of ends, with the depth test on.
  void draw_lines(std::span<const LineEnd> ends) const;

  /// Draws the ring with the depth test off.
  void draw_ring(const Ring& ring, const Projection& projection) const;

 private:
  const Gl& gl_;
  GlObject line_program_;
  GlObject ring_program_;
  GlObject line_buffer_ = GlObject::buffer(gl_);
  GlObject line_array_ = GlObject::vertex_array(gl_);
  GlObject ring_array_ = GlObject::vertex_array(gl_);
};

}  // namespace tw::detail
