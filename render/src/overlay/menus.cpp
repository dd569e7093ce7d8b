#include "overlay/menus.hpp"

#include <fmt/format.h>
#include <imgui.h>

#include "shared/frame_events.hpp"

namespace tw::detail {

Menus::Menus(const Gl& gl)
    : gui_(gl, [this](float scale) {
        for (const auto& set_up : set_ups_) set_up(scale);
      }) {}

void Menus::add(std::string_view imgui_version, std::function<void(Stage&)> windows,
                std::function<void(float)> set_up) {
  if (imgui_version != IMGUI_VERSION) {
    throw Error(
        fmt::format("the app has the header of Dear ImGui {}, and Tickwork was built with {}: link tickwork::imgui, "
                    "and bring no other copy",
                    imgui_version, IMGUI_VERSION));
  }
  if (windows) windows_.push_back(std::move(windows));
  if (set_up) set_ups_.push_back(std::move(set_up));
}

void Menus::handle_event(Message event) {
  if (windows_.empty()) return;
  GuiInput& input = gui_.input();
  if (input.follow_cursor(event)) return;
  if (const auto change = event.as<ButtonEvent>()) {
    input.push(*change);
  } else if (const auto text = event.as<TextEvent>()) {
    input.push(*text);
  } else if (const auto wheel = event.as<GuiWheel>(); wheel && wheel->target == InputTarget::menu) {
    input.push(wheel->event);
  } else if (const auto taken = event.as<GuiButton>(); taken && taken->target == InputTarget::menu) {
    input.push(taken->event);
    clicks_received_ += taken->event.down && mouse_button_of(taken->event.button) ? 1 : 0;
  }
}

void Menus::update(Stage& stage, const SurfaceShape& shape) {
  if (windows_.empty()) return;
  const Duration now = stage.frame().target;
  gui_.lay_out(shape, now - std::exchange(laid_out_at_, now), [&] {
    for (const auto& windows : windows_) windows(stage);
  });
  gui_.report_damage(stage);
  if (gui_.input().empty()) clicks_seen_ = clicks_received_;
}

}  // namespace tw::detail
