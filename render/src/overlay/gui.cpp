#include "overlay/gui.hpp"

#include <imgui.h>
#include <imgui_impl_opengl3.h>

#include <shaders.hpp>

#include <tickwork/runtime/error.hpp>

#include "overlay/imgui_turn.hpp"

namespace tw::detail {

Gui::Gui(const Gl& gl) : gl_(gl), program_(GlObject::program(gl, {shaders::sheet_vert}, {shaders::sheet_frag})) {
  const auto turn = take_turn_with(nullptr);
  context_ = ImGui::CreateContext();
  ImGui::GetIO().IniFilename = nullptr;
  ImGuiStyle& style = ImGui::GetStyle();
  style.Colors[ImGuiCol_WindowBg] = {0.07F, 0.08F, 0.11F, 1};
  style.Colors[ImGuiCol_TitleBg] = style.Colors[ImGuiCol_TitleBgCollapsed] = style.Colors[ImGuiCol_TitleBgActive];
  style.Colors[ImGuiCol_PlotLines] = {0.55F, 0.9F, 1, 1};
  style.FramePadding.y = 2;
  style.ItemSpacing.y = 3;
  if (!ImGui_ImplOpenGL3_Init("#version 410 core")) {
    ImGui::DestroyContext(context_);
    throw Error("the overlay cannot load OpenGL; install libGL, or turn the overlay off");
  }
}

Gui::~Gui() {
  const auto turn = take_turn_with(context_);
  ImGui_ImplOpenGL3_Shutdown();
  ImGui::DestroyContext(context_);
}

void Gui::fit_sheet(glm::ivec2 size) {
  gl_.BindFramebuffer(GL_FRAMEBUFFER, framebuffer_);
  if (std::exchange(size_, size) == size) return;
  sheet_ = GlObject::texture(gl_, size, GL_NEAREST);
  gl_.FramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, sheet_, 0);
}

void Gui::redraw(const SurfaceShape& shape, const GuiMouse& mouse, Duration elapsed, FunctionRef<void()> windows) {
  const auto turn = take_turn_with(context_);
  scale_ = shape.scale;
  ImGuiIO& io = ImGui::GetIO();
  // A little over, as ImGui rounds down when it multiplies these back into pixels.
  const glm::vec2 points = (glm::vec2(shape.pixels) + 0.01F) / scale_;
  io.DisplaySize = {points.x, points.y};
  io.DisplayFramebufferScale = {scale_, scale_};
  io.DeltaTime = std::max(static_cast<float>(to_seconds(elapsed)), 1e-4F);
  io.MousePos = {mouse.pixel.x / scale_, mouse.pixel.y / scale_};
  io.MouseDown[0] = mouse.down;
  io.MouseWheel = mouse.wheel;

  covered_.clear();
  ImGui_ImplOpenGL3_NewFrame();
  ImGui::NewFrame();
  windows();
  ImGui::Render();

  fit_sheet(shape.pixels);
  gl_.ClearColor(0, 0, 0, 1);
  for (const Rect rect : covered_) {
    scissor_to(rect);
    gl_.Clear(GL_COLOR_BUFFER_BIT);
  }
  ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
}

void Gui::cover_window() {
  const glm::vec2 corner(ImGui::GetWindowPos().x, ImGui::GetWindowPos().y);
  const glm::vec2 size(ImGui::GetWindowSize().x, ImGui::GetWindowSize().y);
  const Rect rect = place({{0, 0}, {0, 0}, corner, corner + size}, glm::ivec2(1 << 20), scale_);
  if (!rect.empty()) covered_.push_back(rect);
}

void Gui::scissor_to(Rect rect) const { gl_.scissor(to_window(rect, {0, size_.y})); }

void Gui::composite(const Damage& damage) const {
  gl_.Disable(GL_FRAMEBUFFER_SRGB);  // ImGui's colours are sRGB already.
  gl_.Disable(GL_DEPTH_TEST);
  gl_.Disable(GL_CULL_FACE);
  gl_.Disable(GL_BLEND);  // The windows are opaque.
  gl_.Viewport(0, 0, size_.x, size_.y);
  gl_.UseProgram(program_);
  gl_.BindVertexArray(vertex_array_);
  gl_.ActiveTexture(GL_TEXTURE0);
  gl_.BindTexture(GL_TEXTURE_2D, sheet_);
  for (const Rect rect : covered_) {
    damage.for_each_part(rect, [&](Rect part) {
      scissor_to(part);
      gl_.DrawArrays(GL_TRIANGLES, 0, 3);
    });
  }
}

}  // namespace tw::detail
