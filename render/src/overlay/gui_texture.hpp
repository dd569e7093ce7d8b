#pragma once

#include "shared/damage.hpp"
#include "shared/gl/gl.hpp"

struct ImDrawData;

namespace tw::detail {

/// The picture of some ImGui windows. It is kept, so that most frames need only lay it over theirs. The drawing thread.
class GuiTexture {
 public:
  explicit GuiTexture(const Gl& gl);

  /// Draws `data` unless it is what the sheet shows, and returns whether it did. That leaves another framebuffer bound.
  /// Its context must be current.
  bool update(ImDrawData& data, glm::ivec2 size);

  /// The pixels that have anything on them.
  std::span<const Rect> covered_rects() const { return coverage_.regions(); }

  /// Lays those over the bound framebuffer, where they lie in `damage`.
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
  Damage coverage_;                  // Its regions never overlap, so no pixel is laid over twice.
  std::vector<std::byte> shown_;     // All of the draw data that the sheet shows.
  std::vector<std::byte> incoming_;  // The same of the last that it was given.
};

}  // namespace tw::detail
