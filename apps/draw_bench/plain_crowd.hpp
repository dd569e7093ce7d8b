#pragma once

#include <tickwork/render.hpp>

#include "3d/draw/gpu_model.hpp"

namespace draw_bench {

/// What the viewer's crowds are measured against: a model at full detail, with all its parts in one call. One with
/// clips takes a call for each object, and its joints as uniforms. Those are not even worked out, so it is charged
/// nothing for posing. Any other takes one instanced call, from matrices that are uploaded once.
///
/// Make, use and destroy it with the viewer's context current.
class PlainCrowd {
 public:
  struct Member {
    glm::mat3x4 model;  ///< The rows of its matrix.
    glm::vec3 tint;
  };

  PlainCrowd(const tw::DrawContext& context, tw::Model model, std::vector<Member> members);

  void draw(const tw::DrawContext& context) const;

 private:
  void bind_members();

  tw::detail::Gl gl_;
  std::vector<Member> members_;
  tw::detail::GpuModel model_;
  GLsizei index_count_ = 0;
  tw::detail::GlObject program_;
  tw::detail::GlObject member_buffer_ = tw::detail::GlObject::buffer(gl_);
};

}  // namespace draw_bench
