#pragma once

#include "shared/damage.hpp"
#include "shared/gl/gl.hpp"

struct ImDrawData;

namespace tw::detail {

/// A texture that caches the picture of some ImGui windows, so that most frames only need to composite it. The drawing
/// thread.
class GuiTexture {
 public:
  explicit GuiTexture(const Gl& gl);

  /// Renders `data` unless the texture already shows it, and returns whether it rendered. Rendering leaves another
  /// framebuffer bound. The ImGui context of `data` must be current.
  bool update(ImDrawData& data, glm::ivec2 size);

  /// The pixels that have anything on them.
  std::span<const Rect> covered_rects() const { return coverage_.regions(); }

  /// Blends the covered pixels over the bound framebuffer, within `damage`.
  void composite(const Damage& damage) const;

 private:
  bool has_changed(const ImDrawData& data);
  void find_coverage(const ImDrawData& data);
  void scissor_to(Rect rect) const { gl_.scissor(to_window(rect, {0, size_.y})); }

  const Gl& gl_;
  GlObject program_;
  GlObject vertex_array_ = GlObject::vertex_array(gl_);
  GlObject framebuffer_ = GlObject::framebuffer(gl_);
  GlObject texture_;
  glm::ivec2 size_{0, 0};
  Damage coverage_;                  // Its regions never overlap, so no pixel is blended twice.
  std::vector<std::byte> shown_;     // The draw data that the texture shows.
  std::vector<std::byte> incoming_;  // Scratch space for the draw data that is compared with it.
};

}  // namespace tw::detail
