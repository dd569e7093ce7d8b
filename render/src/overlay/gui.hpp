#pragma once

#include <tickwork/runtime/detail/function_ref.hpp>

#include "overlay/gui_claim.hpp"
#include "overlay/gui_input.hpp"
#include "overlay/gui_texture.hpp"
#include "surface/surface.hpp"

struct ImGuiContext;

namespace tw::detail {

/// One Dear ImGui context, with its input queue and its cached texture. The drawing thread.
class Gui {
 public:
  /// `set_up` is called on each new context, with the content scale that its fonts should be loaded for.
  Gui(const Gl& gl, std::function<void(float scale)> set_up) : gl_(gl), set_up_(std::move(set_up)) {}

  GuiInput& input() { return input_; }

  /// Runs one frame of ImGui, in which `windows` is called. It may leave another framebuffer bound.
  void lay_out(const SurfaceShape& shape, Duration elapsed, FunctionRef<void()> windows);

  /// Shows and claims nothing, until the next layout.
  void hide();

  /// Invalidates on the stage whatever has changed since the last call.
  void report_damage(Stage& stage);

  const GuiClaim& claim() const { return claim_; }

  /// Blends the windows over the bound framebuffer, within `damage`.
  void composite(const Damage& damage) const;

 private:
  struct Destroy {
    void operator()(ImGuiContext* context) const;
  };

  void make_context(float scale);
  void update_claim(glm::ivec2 pixels);

  const Gl& gl_;
  std::function<void(float)> set_up_;
  std::unique_ptr<ImGuiContext, Destroy> context_;  // Created on first use, as is `texture_`.
  std::optional<GuiTexture> texture_;
  float scale_ = 1;
  GuiInput input_;
  GuiClaim claim_;
  bool shown_ = false;
  bool changed_ = false;
  std::vector<Rect> drawn_rects_;
};

}  // namespace tw::detail
