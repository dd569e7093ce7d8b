#pragma once

#include <vector>

#include <tickwork/runtime/detail/function_ref.hpp>

#include "flat/damage.hpp"
#include "gl/gl.hpp"
#include "scene/optics.hpp"
#include "surface/surface.hpp"

struct ImGuiContext;

namespace tw::detail {

/// The mouse, as the overlay has it for one layout.
struct GuiMouse {
  glm::vec2 pixel{-1, -1};
  bool down = false;
  float wheel = 0;
};

/// Dear ImGui, drawn onto a sheet that is kept, so that most frames need only lay the sheet over the picture.
/// The drawing thread.
class Gui {
 public:
  explicit Gui(const Gl& gl);
  Gui(const Gui&) = delete;
  Gui& operator=(const Gui&) = delete;
  ~Gui();

  /// Calls `windows`, which calls ImGui, and draws the result on the sheet. It leaves another framebuffer bound.
  void redraw(const SurfaceShape& shape, const GuiMouse& mouse, Duration elapsed, FunctionRef<void()> windows);

  /// Notes where the current window is. Call it just before `ImGui::End`.
  void cover_window();

  /// The pixels that the windows took at the last `redraw`.
  std::span<const Rect> covered() const { return covered_; }

  /// Lays those parts of the sheet over the bound framebuffer, where they lie in `damage`.
  void composite(const Damage& damage) const;

 private:
  void fit_sheet(glm::ivec2 size);
  void scissor_to(Rect rect) const;

  const Gl& gl_;
  ImGuiContext* context_ = nullptr;
  GlObject program_;
  GlObject vertex_array_ = GlObject::vertex_array(gl_);
  GlObject framebuffer_ = GlObject::framebuffer(gl_);
  GlObject sheet_;
  glm::ivec2 size_{0, 0};
  float scale_ = 1;
  std::vector<Rect> covered_;
};

}  // namespace tw::detail
