#include "overlay/overlay.hpp"

#include <imgui.h>

#include <algorithm>

#include <tickwork/runtime/detail/inspector_service.hpp>

#include "shared/frame_events.hpp"

namespace tw::detail {
namespace {

/// Statistics that changed faster could not be read, and text is expensive on a software renderer.
constexpr Duration refresh_period = std::chrono::milliseconds(200);

constexpr ImGuiWindowFlags window_flags = ImGuiWindowFlags_AlwaysAutoResize | ImGuiWindowFlags_NoMove;
constexpr float window_margin = 10;

std::vector<std::pair<std::string, std::string>> help_for(const ViewerOptions& options) {
  std::vector<std::pair<std::string, std::string>> rows;
  if (options.steerable) rows = {{"Drag", "Orbit, or in 2D pan"}, {"Wheel", "Zoom"}};
  const Shortcuts& keys = options.shortcuts;
  const bool shared = keys.free_cursor == keys.quit;
  for (const auto& [button, effect] : {std::pair{keys.help, "Show or hide these keys"},
                                       {keys.overlay, "Show or hide the overlay"},
                                       {keys.outline_damage, "Outline what is redrawn"},
                                       {keys.fullscreen, "Fullscreen"},
                                       {keys.screenshot, "Save a screenshot"},
                                       {shared ? std::nullopt : keys.free_cursor, "Free the cursor"},
                                       {keys.quit, shared ? "Free the cursor, or quit" : "Quit"}}) {
    if (button) rows.emplace_back(name_of(*button), effect);
  }
  return rows;
}

void set_up_style(float /*scale*/) {
  ImGuiStyle& style = ImGui::GetStyle();
  style.Colors[ImGuiCol_WindowBg] = {0.07F, 0.08F, 0.11F, 1};
  style.Colors[ImGuiCol_TitleBg] = style.Colors[ImGuiCol_TitleBgCollapsed] = style.Colors[ImGuiCol_TitleBgActive];
  style.Colors[ImGuiCol_PlotLines] = {0.55F, 0.9F, 1, 1};
  style.FramePadding.y = 2;
  style.ItemSpacing.y = 3;
}

/// Puts the next window in a corner of the picture: {0, 0} is the top left.
void pin_next_window(glm::vec2 corner) {
  const ImVec2 size = ImGui::GetIO().DisplaySize;
  const glm::vec2 at = window_margin + corner * (glm::vec2(size.x, size.y) - 2 * window_margin);
  ImGui::SetNextWindowPos({at.x, at.y}, ImGuiCond_Always, {corner.x, corner.y});
}

void key_row(const char* key, const char* effect) {
  ImGui::TableNextColumn();
  ImGui::TextColored({0.55F, 0.9F, 1, 1}, "%s", key);
  ImGui::TableNextColumn();
  ImGui::TextUnformatted(effect);
}

}  // namespace

Overlay::Overlay(const Gl& gl, const ViewerOptions& options)
    : gui_(gl, set_up_style),
      title_(options.shortcuts.help ? "Tickwork (" + name_of(*options.shortcuts.help) + " for keys)" : "Tickwork"),
      own_keys_(help_for(options)) {
  if constexpr (has_inspector) {
    if (options.inspector) inspector_ = make_inspector_window();
  }
}

void Overlay::add_panel(std::string title, std::function<void(Stage&, Panel&)> fill) {
  panels_.push_back({std::move(title), std::move(fill)});
}

void Overlay::add_key_help(std::string key, std::string effect) {
  keys_.emplace_back(std::move(key), std::move(effect));
}

void Overlay::post_toast(std::string line) {
  toast_ = std::move(line);
  toast_time_left_ = std::chrono::seconds(4);
  request_layouts();
}

void Overlay::begin_run() {
  loop_panel_ = {};
  request_layouts();
}

void Overlay::end_run() {
  if (inspector_) inspector_->disconnect(nullptr);
}

InspectorClaim Overlay::inspector_claim() const {
  return {inspecting(), inspecting() && inspector_->takes_mouse(), clicks_seen_};
}

void Overlay::inspect(Entity entity) {
  if (inspector_) inspector_->select(entity);
  request_layouts();
}

void Overlay::handle_event(Message event) {
  if (gui_.input().follow_cursor(event)) {
    const bool hovered = gui_.claim().covers(event.as<MouseEvent>().value_or(MouseEvent{}).position);
    if (std::exchange(hovered_, hovered) || hovered || dragging_) pending_layouts_ = std::max(pending_layouts_, 1);
  } else if (const auto click = event.as<GuiButton>(); click && click->target == InputTarget::overlay) {
    gui_.input().push(click->event);
    if (mouse_button_of(click->event.button)) {
      dragging_ = click->event.down;
      clicks_received_ += dragging_ ? 1 : 0;
    }
    request_layouts();
  } else if (const auto wheel = event.as<GuiWheel>(); wheel && wheel->target == InputTarget::overlay) {
    gui_.input().push(wheel->event);
    request_layouts();
  } else if (const auto text = event.as<OverlayText>()) {
    gui_.input().push(text->event);
    request_layouts();
  }
}

void Overlay::toggle_keys() {
  keys_shown_ = !keys_shown_;
  request_layouts();
}

void Overlay::update(Stage& stage, Loop* loop, const SurfaceShape& shape, const DisplayInfo& info, bool force_layout) {
  if (std::exchange(panels_shown_, stage.overlay_shown()) != stage.overlay_shown()) {
    lane_panel_.hide();
    request_layouts();
  }
  follow_inspector(loop);
  const Duration elapsed = std::chrono::abs(info.frame.target - laid_out_at_);
  const bool reshaped = shape.pixels != laid_out_for_.pixels || shape.scale != laid_out_for_.scale;
  if (!force_layout && !reshaped && pending_layouts_ == 0 && elapsed < refresh_period) return;
  laid_out_at_ = info.frame.target;
  laid_out_for_ = shape;
  pending_layouts_ = std::max(pending_layouts_ - 1, 0);
  if (loop) loop_panel_.observe(*loop, info.redrawn);
  toast_time_left_ -= std::min(elapsed, 2 * refresh_period);
  if (toast_time_left_ < Duration::zero()) toast_.clear();

  for (int layout = 0; visible() && layout < (force_layout ? layouts_to_settle : 1); ++layout)
    gui_.lay_out(shape, elapsed, [&] { show_windows(stage, loop, info); });
  if (!visible()) gui_.hide();
  if (gui_.input().empty()) clicks_seen_ = clicks_received_;
  if (visible() && !gui_.input().empty()) request_layouts();
  gui_.report_damage(stage);
}

void Overlay::follow_inspector(Loop* loop) {
  if (inspector_ && !inspecting()) inspector_->disconnect(loop);
  if (inspecting() && (inspector_->receive() || gui_.claim().typing)) pending_layouts_ = std::max(pending_layouts_, 1);
}

void Overlay::show_windows(Stage& stage, Loop* loop, const DisplayInfo& info) {
  if (panels_shown_) show_panels(stage, loop, info);
  if (inspecting()) inspector_->show(loop, info.frame);
  if (keys_shown_) show_keys();
  if (!toast_.empty()) show_toast();
}

void Overlay::show_panels(Stage& stage, Loop* loop, const DisplayInfo& info) {
  pin_next_window({0, 0});
  if (ImGui::Begin(title_.c_str(), nullptr, window_flags)) {
    Panel panel;
    ImGui::PushItemWidth(11 * ImGui::GetFontSize());
    if (inspector_) inspector_->show_switch(info.frame);
    loop_panel_.show(panel, loop, info);
    for (const auto& [title, fill] : panels_) {
      ImGui::PushID(&title);
      if (ImGui::CollapsingHeader(title.c_str(), ImGuiTreeNodeFlags_DefaultOpen)) fill(stage, panel);
      ImGui::PopID();
    }
    lane_panel_.show();
    ImGui::PopItemWidth();
  }
  ImGui::End();
}

void Overlay::show_keys() {
  pin_next_window({1, 0});
  if (ImGui::Begin("Keys", nullptr, window_flags | ImGuiWindowFlags_NoCollapse) && ImGui::BeginTable("keys", 2)) {
    for (const auto& [key, effect] : keys_) key_row(key.c_str(), effect.c_str());
    for (const auto& [key, effect] : own_keys_) key_row(key.c_str(), effect.c_str());
    ImGui::EndTable();
  }
  ImGui::End();
}

void Overlay::show_toast() {
  pin_next_window({0, 1});
  if (ImGui::Begin("News", nullptr, window_flags | ImGuiWindowFlags_NoDecoration))
    ImGui::TextUnformatted(toast_.c_str());
  ImGui::End();
}

}  // namespace tw::detail
