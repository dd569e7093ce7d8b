#include "viewer/event_router.hpp"

#include <algorithm>
#include <glm/common.hpp>

namespace tw::detail {
namespace {

std::optional<MouseButton> mouse_button_of(Button button) {
  if (button.code < Button::first_mouse_code || button.code >= Button::first_pad_code) return std::nullopt;
  return static_cast<MouseButton>(button.code - Button::first_mouse_code);
}

}  // namespace

void EventRouter::poll(Loop& loop, Duration patience) {
  loop_ = &loop;
  grant_wishes();
  surface_.poll(patience, *this);
  grant_wishes();
}

void EventRouter::grant_wishes() {
  if (captured_ != wishes_.cursor_captured) {
    captured_ = !captured_;
    cursor_units_.reset();
    surface_.capture_cursor(captured_);
  }
  if (fullscreen_ != wishes_.fullscreen) {
    fullscreen_ = !fullscreen_;
    cursor_units_.reset();
    surface_.set_fullscreen(fullscreen_);
  }
}

void EventRouter::set_overlay(std::span<const Rect> rects) {
  const std::scoped_lock lock(overlay_mutex_);
  overlay_.assign(rects.begin(), rects.end());
}

bool EventRouter::over_overlay() {
  const std::scoped_lock lock(overlay_mutex_);
  return !captured_ && std::ranges::any_of(overlay_, [&](Rect rect) { return rect.contains(glm::floor(cursor_)); });
}

// A release goes wherever its press went.
bool EventRouter::overlay_takes(MouseButton button, bool down) {
  const std::size_t code = Button(button).code;
  if (!(down ? over_overlay() : held_on_overlay_[code])) return false;
  held_on_overlay_[code] = down;
  inbox_.post(OverlayButton{button, down});
  return true;
}

void EventRouter::on_button(Button button, bool down) {
  const std::optional<MouseButton> mouse = mouse_button_of(button);
  if ((mouse && overlay_takes(*mouse, down)) || held_[button.code] == down) return;
  held_[button.code] = down;
  if (mouse && down) {
    const glm::ivec2 pixel = captured_ ? surface_.shape().pixels / 2 : glm::ivec2(glm::floor(cursor_));
    inbox_.post(ScenePress{*mouse, pixel, shown_, captured_});
  }
  broadcast(ButtonEvent{button, down});

  if (down && button == Key::escape && !wishes_.cursor_captured.exchange(false)) loop_->stop();
  if (down && button == Key::f11) wishes_.fullscreen = !fullscreen_;
}

void EventRouter::on_cursor(glm::vec2 units) {
  const SurfaceShape shape = surface_.shape();
  if (shape.empty()) return;
  const glm::vec2 to_pixels = glm::vec2(shape.pixels) / glm::vec2(glm::max(shape.units, 1));
  const glm::vec2 motion = units - cursor_units_.value_or(units);
  cursor_units_ = units;
  if (!captured_) cursor_ = units * to_pixels;
  broadcast(MouseEvent{cursor_, captured_ ? motion : motion * to_pixels});
}

void EventRouter::on_wheel(glm::vec2 turn) {
  if (over_overlay()) {
    inbox_.post(OverlayWheel{turn});
  } else {
    broadcast(WheelEvent{turn});
  }
}

void EventRouter::on_text(char32_t character) { loop_->input().post(TextEvent{character}); }

void EventRouter::on_axis(const AxisEvent& event) { loop_->input().post(event); }

void EventRouter::on_focus_lost() {
  loop_->input().release_all();
  inbox_.release_all();
  held_.reset();
  wishes_.cursor_captured = false;
}

void EventRouter::on_close() { loop_->stop(); }

}  // namespace tw::detail
