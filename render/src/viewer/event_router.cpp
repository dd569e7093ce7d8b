#include "viewer/event_router.hpp"

#include <glm/common.hpp>

namespace tw::detail {
namespace {

bool is_gui(InputTarget target) { return target == InputTarget::menu || target == InputTarget::overlay; }

}  // namespace

void EventRouter::poll(Loop& loop, Duration timeout) {
  loop_ = &loop;
  apply_window_requests();
  surface_.poll(timeout, *this);
  apply_window_requests();
}

void EventRouter::apply_window_requests() {
  if (captured_ != requests_.cursor_captured) {
    captured_ = !captured_;
    surface_.capture_cursor(captured_);
    cursor_units_ = captured_ ? surface_.cursor() : std::nullopt;
    report_cursor({0, 0});
  }
  if (fullscreen_ != requests_.fullscreen) {
    fullscreen_ = !fullscreen_;
    cursor_units_.reset();
    surface_.set_fullscreen(fullscreen_);
  }
  apply_input_capture();
}

void EventRouter::apply_input_capture() {
  if (input_captured_ == requests_.input_captured) return;
  input_captured_ = !input_captured_;
  for (std::uint16_t pad = 0; pad < max_pads; ++pad) {
    for (std::size_t axis = 0; axis < pads_[pad].axes.size(); ++axis) {
      const float value = pads_[pad].axes[axis];
      if (value != 0) loop_->input().post(AxisEvent{static_cast<PadAxis>(axis), pad, input_captured_ ? 0 : value});
    }
  }
  if (!input_captured_ && std::exchange(cursor_in_game_, cursor_) != cursor_) loop_->input().post(MouseEvent{cursor_});
}

void EventRouter::set_claims(const GuiClaim& overlay, InspectorClaim inspector, const GuiClaim& menus,
                             std::uint64_t menu_clicks_seen) {
  const std::scoped_lock lock(claims_mutex_);
  overlay_ = overlay;
  inspector_ = inspector;
  menus_ = menus;
  menu_clicks_seen_ = menu_clicks_seen;
}

InputTarget EventRouter::target_of(Button button) {
  const std::scoped_lock lock(claims_mutex_);
  if (mouse_button_of(button)) {
    if (captured_) return default_target();
    if (overlay_.covers(cursor_)) return InputTarget::overlay;
    if (menus_.covers(cursor_)) return InputTarget::menu;
    return inspector_.mouse && button == MouseButton::left ? InputTarget::inspector : default_target();
  }
  if (button.code >= Button::first_pad_code) return menus_.pad_buttons ? InputTarget::menu : default_target();
  // A click that no frame has processed yet may have focused a text field.
  if (inspector_.open && (overlay_.typing || inspector_.clicks_seen < overlay_clicks_)) return InputTarget::overlay;
  return menus_.keys || menu_clicks_seen_ < menu_clicks_ ? InputTarget::menu : default_target();
}

/// While this is true, the game gets no mouse motion or wheel events, because after a rewind they would start a new
/// future.
bool EventRouter::is_inspecting_scene() {
  const std::scoped_lock lock(claims_mutex_);
  return inspector_.mouse && !captured_;
}

bool EventRouter::has_mouse_button(InputTarget target) const {
  const std::span mouse =
      std::span(press_targets_).subspan(Button::first_mouse_code, Button::first_pad_code - Button::first_mouse_code);
  return std::ranges::count(mouse, target) > 0;
}

void EventRouter::on_button(Button button, bool down) {
  InputTarget& press_target = press_targets_[button.code];
  if (down == (press_target != InputTarget::nobody)) return;
  const InputTarget target = down ? target_of(button) : press_target;
  press_target = down ? target : InputTarget::nobody;
  if (down && button.code < Button::first_mouse_code) last_key_ = button;

  const std::optional<MouseButton> mouse = mouse_button_of(button);
  if (mouse && down && !is_gui(target)) {
    const glm::vec2 pixel = captured_ ? glm::vec2(surface_.shape().pixels / 2) : cursor_;
    inbox_.post(ScenePress{*mouse, pixel, shown_, captured_, target});
  }
  if (is_gui(target) || target == InputTarget::inspector) {
    const bool is_click = inbox_.post(GuiButton{target, {button, down}}) && mouse && down;
    if (is_click && is_gui(target)) ++(target == InputTarget::menu ? menu_clicks_ : overlay_clicks_);
  } else {
    broadcast(target, ButtonEvent{button, down});
    if (down) act_on_shortcut(button);
  }
  if (mouse && !down && !inside_) report_cursor({0, 0});
}

void EventRouter::act_on_shortcut(Button button) {
  const bool freed = button == shortcuts_.free_cursor && requests_.cursor_captured.exchange(false);
  if (button == shortcuts_.quit && !freed) loop_->stop();
  if (button == shortcuts_.fullscreen) requests_.fullscreen = !fullscreen_;
}

void EventRouter::on_cursor(glm::vec2 units) {
  const SurfaceShape shape = surface_.shape();
  if (shape.empty()) return;
  const glm::vec2 to_pixels = glm::vec2(shape.pixels) / glm::vec2(glm::max(shape.units, 1));
  glm::vec2 motion = units - cursor_units_.value_or(units);
  cursor_units_ = units;
  if (!captured_) {
    cursor_ = units * to_pixels;
    motion *= to_pixels;
    inside_ = Rect{{0, 0}, shape.pixels}.contains(glm::floor(cursor_));
  }
  if (has_mouse_button(InputTarget::menu) || has_mouse_button(InputTarget::overlay)) motion = {0, 0};
  report_cursor(motion);
  if (default_target() != InputTarget::game || is_inspecting_scene()) return;
  cursor_in_game_ = cursor_;
  loop_->input().post(MouseEvent{cursor_, motion});
}

void EventRouter::on_cursor_crossed(bool entered) {
  inside_ = entered;
  report_cursor({0, 0});  // A cursor that returns exactly where it left reports no motion.
}

void EventRouter::on_window_moved() {
  const std::optional<glm::vec2> units = captured_ || !inside_ ? std::nullopt : surface_.cursor();
  if (!units) return;
  cursor_units_.reset();
  on_cursor(*units);
}

void EventRouter::report_cursor(glm::vec2 motion) {
  const bool dragging = has_mouse_button(InputTarget::menu) || has_mouse_button(InputTarget::overlay);
  if (const bool free = !captured_ && (inside_ || dragging); std::exchange(cursor_free_, free) != free)
    inbox_.post(CursorPresence{free});
  inbox_.post(MouseEvent{cursor_, motion});
}

void EventRouter::on_wheel(glm::vec2 notches) {
  if (const InputTarget target = target_of(MouseButton::middle); is_gui(target)) {
    inbox_.post(GuiWheel{target, {notches}});
  } else {
    broadcast(is_inspecting_scene() ? InputTarget::stage : target, WheelEvent{notches});
  }
}

void EventRouter::on_text(char32_t character) {
  const InputTarget press_target = press_targets_[last_key_.code];
  const InputTarget target =
      is_gui(press_target) || press_target == InputTarget::stage ? press_target : target_of(Key::space);
  if (target == InputTarget::overlay) {
    inbox_.post(OverlayText{{character}});
  } else {
    broadcast(target, TextEvent{character});
  }
}

void EventRouter::on_axis(const AxisEvent& event) {
  apply_input_capture();
  pads_.at(event.pad).axes.at(static_cast<std::size_t>(event.axis)) = event.value;
  broadcast(input_captured_ ? InputTarget::stage : InputTarget::game, event);
}

void EventRouter::on_focus_lost() {
  for (Button button; button.code < Button::code_count; ++button.code) on_button(button, false);
  loop_->input().release_all();
  requests_.cursor_captured = false;
}

void EventRouter::on_close() {
  inbox_.post(CloseRequest{});
  if (shortcuts_.close_button) loop_->stop();
}

}  // namespace tw::detail
