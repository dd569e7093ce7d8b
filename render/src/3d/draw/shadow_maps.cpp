#include "3d/draw/shadow_maps.hpp"

#include <fmt/format.h>

#include <bit>

#include <tickwork/runtime/error.hpp>

#include "3d/draw/programs.hpp"
#include "3d/scene/cascades.hpp"

namespace tw::detail {

int ShadowMaps::size_for(glm::ivec2 pixels, int wanted, int max_texture_size) {
  const auto useful = static_cast<int>(std::bit_ceil(3U * std::max(pixels.x, pixels.y)));
  return std::clamp(std::min(wanted, useful), 64, std::min(max_texture_size, 8192));
}

ShadowMaps::ShadowMaps(const Gl& gl, int size) : gl_(gl) {
  constexpr std::array<GLfloat, 4> nothing_in_the_way{1, 1, 1, 1};
  gl_.ActiveTexture(GL_TEXTURE0 + unit::shadow_maps);
  gl_.BindTexture(GL_TEXTURE_2D_ARRAY, texture_);
  gl_.TexImage3D(GL_TEXTURE_2D_ARRAY, 0, GL_DEPTH_COMPONENT16, size, size, Cascades::max_count, 0, GL_DEPTH_COMPONENT,
                 GL_UNSIGNED_SHORT, nullptr);
  for (const auto& [name, value] : {std::pair<GLenum, GLint>{GL_TEXTURE_MIN_FILTER, GL_LINEAR},
                                    {GL_TEXTURE_MAG_FILTER, GL_LINEAR},
                                    {GL_TEXTURE_WRAP_S, GL_CLAMP_TO_BORDER},
                                    {GL_TEXTURE_WRAP_T, GL_CLAMP_TO_BORDER},
                                    {GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE}}) {
    gl_.TexParameteri(GL_TEXTURE_2D_ARRAY, name, value);
  }
  gl_.TexParameterfv(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_BORDER_COLOR, nothing_in_the_way.data());
  gl_.BindFramebuffer(GL_FRAMEBUFFER, framebuffer_);
  gl_.DrawBuffer(GL_NONE);
  gl_.ReadBuffer(GL_NONE);
  gl_.FramebufferTextureLayer(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, texture_, 0, 0);
  if (gl_.CheckFramebufferStatus(GL_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE)
    throw Error(fmt::format("OpenGL has no room for shadow maps of {}; lower shadow_map_size", size));
}

void ShadowMaps::begin(std::size_t layer) const {
  gl_.BindFramebuffer(GL_FRAMEBUFFER, framebuffer_);
  gl_.FramebufferTextureLayer(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, texture_, 0, static_cast<GLint>(layer));
  gl_.Disable(GL_SCISSOR_TEST);
  gl_.DepthMask(GL_TRUE);
  gl_.Clear(GL_DEPTH_BUFFER_BIT);
  gl_.Enable(GL_DEPTH_CLAMP);  // What lies between the map and the sun is flattened onto it.
  gl_.Enable(GL_POLYGON_OFFSET_FILL);
  gl_.PolygonOffset(1, 2);
}

void ShadowMaps::end() const {
  gl_.Disable(GL_DEPTH_CLAMP);
  gl_.Disable(GL_POLYGON_OFFSET_FILL);
  gl_.ActiveTexture(GL_TEXTURE0 + unit::shadow_maps);
  gl_.BindTexture(GL_TEXTURE_2D_ARRAY, texture_);
}

}  // namespace tw::detail
