#include "overlay/gui.hpp"

#include <imgui.h>
#include <imgui_impl_opengl3.h>
#include <imgui_internal.h>

#include <tickwork/runtime/error.hpp>

#include "shared/imgui_lock.hpp"
#include "shared/projection.hpp"

namespace tw::detail {

void Gui::Destroy::operator()(ImGuiContext* context) const {
  const ImGuiLock lock(context);
  ImGui::GetIO().Fonts->Locked = false;  // An exception during a frame leaves the atlas locked.
  if (ImGui::GetIO().BackendRendererUserData) ImGui_ImplOpenGL3_Shutdown();
  ImGui::DestroyContext(context);
}

// Fonts are rasterised for the pixels that they will have, and then laid out in points.
void Gui::make_context(float scale) {
  context_.reset();
  // Loading the built-in font takes the ImGui lock too. Load it now, or a window that holds the lock could deadlock
  // with another thread that is loading it.
  face_of({});
  const ImGuiLock lock(nullptr);
  context_.reset(ImGui::CreateContext());
  scale_ = scale;
  if (!texture_) texture_.emplace(gl_);
  ImGuiIO& io = ImGui::GetIO();
  io.IniFilename = nullptr;
  io.FontGlobalScale = 1 / scale;
  GuiInput::set_up();
  set_up_(scale);
  if (io.Fonts->Fonts.empty()) {
    ImFontConfig font;
    font.SizePixels = 13 * scale;
    font.OversampleH = font.OversampleV = 1;
    io.Fonts->AddFontDefault(&font);
  }
  if (!ImGui_ImplOpenGL3_Init("#version 410 core"))
    throw Error("Dear ImGui cannot load OpenGL; install libGL, or do without the overlay and menus");
}

void Gui::lay_out(const SurfaceShape& shape, Duration elapsed, FunctionRef<void()> windows) try {
  if (!context_ || shape.scale != scale_) make_context(shape.scale);
  const ImGuiLock lock(context_.get());
  ImGuiIO& io = ImGui::GetIO();
  // The size is slightly too large, because ImGui rounds down when it converts it back to pixels.
  const glm::vec2 points = (glm::vec2(shape.pixels) + 0.01F) / scale_;
  io.DisplaySize = {points.x, points.y};
  io.DisplayFramebufferScale = {scale_, scale_};
  io.DeltaTime = std::max(static_cast<float>(to_seconds(elapsed)), 1e-4F);
  input_.feed(scale_);

  ImGui_ImplOpenGL3_NewFrame();
  ImGui::NewFrame();
  windows();
  ImGui::Render();

  update_claim(shape.pixels);
  changed_ = (texture_ && texture_->update(*ImGui::GetDrawData(), shape.pixels)) || !shown_ || changed_;
  shown_ = true;
} catch (...) {
  hide();
  context_.reset();  // ImGui cannot recover from an exception in the middle of a frame.
  throw;
}

// ImGui's own flags are a frame old, and the main thread needs to know where a click will count before it comes.
void Gui::update_claim(glm::ivec2 pixels) {
  const ImGuiContext& context = *context_;
  claim_.rects.clear();
  for (const ImGuiWindow* window : context.Windows) {
    if (!window->Active || window->Hidden ||
        (window->Flags & (ImGuiWindowFlags_NoMouseInputs | ImGuiWindowFlags_ChildWindow)) != 0)
      continue;
    const ImRect box = window->Rect();
    claim_.rects.push_back(
        viewport_rect({{0, 0}, {0, 0}, {box.Min.x, box.Min.y}, {box.Max.x, box.Max.y}}, pixels, scale_));
  }
  const auto is_shown = [](const ImGuiPopupData& popup) { return popup.Window != nullptr && popup.Window->Active; };
  const bool has_popup = std::ranges::any_of(context.OpenPopupStack, is_shown);
  if (has_popup) claim_.rects.push_back({{0, 0}, pixels});  // A popup also captures clicks outside it.

  const bool any = !claim_.rects.empty();
  const bool modal = has_popup && ImGui::GetTopMostPopupModal() != nullptr;
  claim_.keys = any && (context.IO.WantCaptureKeyboard || context.ActiveId != 0 || modal);
  claim_.typing = any && context.WantTextInputNextFrame == 1;
  claim_.pad_buttons = any && context.IO.NavActive && (context.IO.ConfigFlags & ImGuiConfigFlags_NavEnableGamepad) != 0;
}

void Gui::hide() {
  changed_ = std::exchange(shown_, false) || changed_;
  claim_.rects.clear();
  claim_.keys = claim_.typing = claim_.pad_buttons = false;
}

void Gui::report_damage(Stage& stage) {
  if (!std::exchange(changed_, false)) return;
  for (const Rect rect : drawn_rects_) stage.invalidate(rect.corner, rect.size);
  drawn_rects_.clear();
  if (shown_ && texture_) drawn_rects_.assign(texture_->covered_rects().begin(), texture_->covered_rects().end());
  for (const Rect rect : drawn_rects_) stage.invalidate(rect.corner, rect.size);
}

void Gui::composite(const Damage& damage) const {
  if (texture_ && !drawn_rects_.empty()) texture_->composite(damage);
}

}  // namespace tw::detail
