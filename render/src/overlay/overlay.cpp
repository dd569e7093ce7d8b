#include "overlay/overlay.hpp"

#include <imgui.h>

#include <algorithm>
#include <array>

#include "viewer/event_router.hpp"

namespace tw::detail {
namespace {

/// Figures that changed faster could not be read, and drawing text is dear on a software renderer.
constexpr Duration refresh_period = std::chrono::milliseconds(200);

/// ImGui takes this many layouts to size a new window, or to show all that a click has changed.
constexpr int layouts_to_settle = 3;

constexpr ImGuiWindowFlags window_flags = ImGuiWindowFlags_AlwaysAutoResize | ImGuiWindowFlags_NoMove;
constexpr float window_margin = 10;

constexpr auto own_keys = std::to_array<std::pair<const char*, const char*>>({
    {"Drag", "Orbit, or in 2D pan"},
    {"Wheel", "Zoom"},
    {"F1", "Show or hide these keys"},
    {"F2", "Show or hide the overlay"},
    {"F3", "Outline what is redrawn"},
    {"F11", "Fullscreen"},
    {"F12", "Save a screenshot"},
    {"Escape", "Free the cursor, or quit"},
});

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

void Overlay::add_panel(std::string title, std::function<void(Stage&, Panel&)> fill) {
  panels_.push_back({std::move(title), std::move(fill)});
}

void Overlay::add_key_help(std::string key, std::string effect) {
  keys_.emplace_back(std::move(key), std::move(effect));
}

void Overlay::announce(std::string line) {
  news_ = std::move(line);
  news_left_ = std::chrono::seconds(4);
  layouts_owed_ = layouts_to_settle;
}

void Overlay::begin_run() {
  loop_panel_ = {};
  layouts_owed_ = layouts_to_settle;
}

void Overlay::hear(Message event) {
  const auto hovered = [&] {
    return std::ranges::any_of(covered(), [&](Rect rect) { return rect.contains(mouse_.pixel); });
  };
  if (const auto move = event.as<MouseEvent>()) {
    const bool was_involved = mouse_.down || hovered();
    mouse_.pixel = move->position;
    if (was_involved || hovered()) layouts_owed_ = std::max(layouts_owed_, 1);
    return;
  }
  if (const auto click = event.as<OverlayButton>(); click && click->button == MouseButton::left) {
    mouse_.down = click->down;
    if (click->down) unseen_press_ = mouse_.pixel;
  } else if (const auto wheel = event.as<OverlayWheel>()) {
    mouse_.wheel += wheel->turn.y;
  } else if (const auto key = event.as<ButtonEvent>(); key && key->down && key->button == Key::f1) {
    keys_shown_ = !keys_shown_;
  } else if (key && key->down && key->button == Key::f2) {
    panels_shown_ = !panels_shown_;
    lane_panel_.hide();
  } else {
    return;
  }
  layouts_owed_ = layouts_to_settle;
}

void Overlay::update(Stage& stage, Loop* loop, const SurfaceShape& shape, const DisplayFacts& facts, bool afresh) {
  const Duration elapsed = std::chrono::abs(facts.frame.target - laid_out_at_);
  const bool reshaped = shape.pixels != laid_out_for_.pixels || shape.scale != laid_out_for_.scale;
  if (!afresh && !reshaped && layouts_owed_ == 0 && elapsed < refresh_period) return;
  laid_out_at_ = facts.frame.target;
  laid_out_for_ = shape;
  layouts_owed_ = std::max(layouts_owed_ - 1, 0);
  if (loop) loop_panel_.observe(*loop, facts.redrawn);
  news_left_ -= std::min(elapsed, 2 * refresh_period);
  if (news_left_ < Duration::zero()) news_.clear();

  for (int layout = 0; visible() && layout < (afresh ? layouts_to_settle : 1); ++layout) {
    lay_out(stage, loop, facts, elapsed);
  }
  for (const Rect rect : on_picture_) stage.invalidate(rect.corner, rect.size);
  on_picture_.assign(covered().begin(), covered().end());
  for (const Rect rect : on_picture_) stage.invalidate(rect.corner, rect.size);
}

void Overlay::lay_out(Stage& stage, Loop* loop, const DisplayFacts& facts, Duration elapsed) {
  if (!gui_) gui_ = std::make_unique<Gui>(gl_);
  const GuiMouse mouse = unseen_press_ ? GuiMouse{*unseen_press_, true} : mouse_;
  unseen_press_.reset();
  mouse_.wheel = 0;
  try {
    gui_->redraw(laid_out_for_, mouse, elapsed, [&] {
      if (panels_shown_) show_panels(stage, loop, facts);
      if (keys_shown_) show_keys();
      if (!news_.empty()) show_news();
    });
  } catch (...) {
    gui_.reset();  // ImGui cannot go on from a layout that a panel has thrown out of.
    throw;
  }
}

void Overlay::show_panels(Stage& stage, Loop* loop, const DisplayFacts& facts) {
  pin_next_window({0, 0});
  if (ImGui::Begin("Tickwork (F1 for keys)", nullptr, window_flags)) {
    Panel panel;
    ImGui::PushItemWidth(11 * ImGui::GetFontSize());
    loop_panel_.show(panel, loop, facts);
    for (const auto& [title, fill] : panels_) {
      ImGui::PushID(&title);
      if (ImGui::CollapsingHeader(title.c_str(), ImGuiTreeNodeFlags_DefaultOpen)) fill(stage, panel);
      ImGui::PopID();
    }
    lane_panel_.show();
    ImGui::PopItemWidth();
  }
  gui_->cover_window();
  ImGui::End();
}

void Overlay::show_keys() {
  pin_next_window({1, 0});
  if (ImGui::Begin("Keys", nullptr, window_flags | ImGuiWindowFlags_NoCollapse) && ImGui::BeginTable("keys", 2)) {
    for (const auto& [key, effect] : keys_) key_row(key.c_str(), effect.c_str());
    for (const auto& [key, effect] : own_keys) key_row(key, effect);
    ImGui::EndTable();
  }
  gui_->cover_window();
  ImGui::End();
}

void Overlay::show_news() {
  pin_next_window({0, 1});
  if (ImGui::Begin("News", nullptr, window_flags | ImGuiWindowFlags_NoDecoration))
    ImGui::TextUnformatted(news_.c_str());
  gui_->cover_window();
  ImGui::End();
}

void Overlay::composite(const Damage& damage) const {
  if (!covered().empty()) gui_->composite(damage);
}

std::span<const Rect> Overlay::covered() const { return gui_ && visible() ? gui_->covered() : std::span<const Rect>(); }

}  // namespace tw::detail
