// Dear ImGui, for an app's menus and tools. Link tickwork::imgui. No other header includes this one.
//
//   tw::on_imgui(viewer, [](tw::Stage& stage) {
//     ImGui::Begin("Menu");
//     if (ImGui::Button("Quit")) stage.loop()->stop();
//     ImGui::End();
//   });
#pragma once

#include <imgui.h>

#include <tickwork/render/viewer.hpp>

namespace tw {

/// Calls `windows` once a frame, after `on_frame`, between ImGui's `NewFrame` and `Render`. All such callbacks of one
/// viewer share one ImGui context. Mouse, keyboard and gamepad input that the windows capture reaches neither the stage
/// nor the simulation.
///
/// `set_up` configures fonts, style and flags. It is called before the first frame, and again on a new context if the
/// content scale changes. Load fonts at their size in points times `scale`.
///
/// Call this function on the main thread, outside a run.
inline void on_imgui(Viewer& viewer, std::function<void(Stage&)> windows,
                     std::function<void(float scale)> set_up = {}) {
  detail::add_menu(viewer, IMGUI_VERSION, std::move(windows), std::move(set_up));
}

}  // namespace tw
