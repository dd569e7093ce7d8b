#pragma once

#include <tickwork/render.hpp>

#include "shared/gl/gl.hpp"

namespace draw_bench {

/// The baseline for the viewer's spheres: one draw call for each, of a mesh of 288 triangles, with back faces culled.
/// Make, use and destroy it with the viewer's context current.
class PlainSpheres {
 public:
  explicit PlainSpheres(const tw::DrawContext& context);

  void draw(const tw::Frame& frame, const tw::DrawContext& context) const;

 private:
  tw::detail::Gl gl_;
  tw::detail::GlObject program_;
  tw::detail::GlObject vertices_ = tw::detail::GlObject::buffer(gl_);
  tw::detail::GlObject indices_ = tw::detail::GlObject::buffer(gl_);
  tw::detail::GlObject vertex_array_ = tw::detail::GlObject::vertex_array(gl_);
  GLsizei index_count_ = 0;
};

}  // namespace draw_bench
