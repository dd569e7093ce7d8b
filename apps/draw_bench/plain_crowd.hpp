#pragma once

#include <tickwork/render.hpp>

#include "3d/draw/gpu_model.hpp"

namespace draw_bench {

/// The baseline for the viewer's crowds: a model at full detail, with all its parts in one draw call. An animated model
/// takes a call for each object, with its joint matrices as uniforms. Those matrices are never computed, so the
/// baseline pays nothing for animation. A static model takes one instanced call, with matrices that are uploaded once.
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
