// Per-frame input, and the functions of `Stage` that read it.
#include "viewer/frame_input.hpp"

#include "shared/frame_events.hpp"
#include "viewer/stage_state.hpp"

namespace tw {
namespace {

using detail::FrameInput;

void handle_button(FrameInput& input, const ButtonEvent& change) {
  const std::size_t code = change.button.code;
  input.held[code] = change.down;
  if (!change.down) {
    input.transient.releases.set(code);
    if (detail::mouse_button_of(change.button)) input.release_position[code - Button::first_mouse_code] = input.cursor;
    return;
  }
  ++input.transient.presses[code];
  if (!input.transient.first_pressed) input.transient.first_pressed = change.button;
}

void handle_axis(FrameInput& input, const AxisEvent& move) {
  constexpr float half_way = 0.5F;
  const float before = std::exchange(input.pads[move.pad].axes[static_cast<std::size_t>(move.axis)], move.value);
  const float sign = move.value < 0 ? -1 : 1;
  if (input.transient.first_pressed || before * sign > half_way || move.value * sign <= half_way) return;
  Binding binding(move.axis, sign);
  binding.pad = move.pad;
  input.transient.first_pressed = binding;
}

glm::vec2 position_at(const FrameInput::ButtonPositions& positions, MouseButton button) {
  const auto index = static_cast<std::size_t>(button);
  return index < positions.size() ? positions[index] : glm::vec2(0);
}

}  // namespace

void FrameInput::advance(const MessageList& events) {
  transient = {};
  for (std::size_t i = 0; i < events.size(); ++i) {
    const Message event = events[i];
    if (const auto move = event.as<MouseEvent>()) {
      cursor = move->position;
      transient.motion += move->motion;
    }
    if (const auto change = event.as<ButtonEvent>()) handle_button(*this, *change);
    if (const auto move = event.as<AxisEvent>()) handle_axis(*this, *move);
    if (const auto wheel = event.as<WheelEvent>()) transient.wheel += wheel->turn;
    if (const auto press = event.as<ScenePress>())
      press_position[static_cast<std::size_t>(press->button)] = press->pixel;
    if (const auto presence = event.as<CursorPresence>()) cursor_free = presence->free;
    if (event.as<CloseRequest>()) transient.close_requested = true;
  }
  actions.begin_tick();
  if (mapper && mapper->advance(events)) actions.apply(mapper->sample());
}

glm::vec2 Stage::cursor() const { return cursor_captured() ? glm::vec2(size() / 2) : state_->input.cursor; }

bool Stage::cursor_over_scene() const {
  return cursor_captured() || (state_->input.cursor_free && !state_->input.over_gui);
}

glm::vec2 Stage::press_position(MouseButton button) const { return position_at(state_->input.press_position, button); }

glm::vec2 Stage::release_position(MouseButton button) const {
  return cursor_captured() ? cursor() : position_at(state_->input.release_position, button);
}

glm::vec2 Stage::mouse_motion() const { return state_->input.transient.motion; }

glm::vec2 Stage::wheel() const { return state_->input.transient.wheel; }

bool Stage::held(Button button) const { return button.code < Button::code_count && state_->input.held[button.code]; }

bool Stage::released(Button button) const {
  return button.code < Button::code_count && state_->input.transient.releases[button.code];
}

int Stage::press_count(Button button) const {
  return button.code < Button::code_count ? state_->input.transient.presses[button.code] : 0;
}

float Stage::axis(PadAxis which, int pad) const {
  if (pad < 0 || pad >= max_pads || which > PadAxis::right_trigger) return 0;
  return state_->input.pads[pad].axes[static_cast<std::size_t>(which)];
}

std::optional<Binding> Stage::pressed_control() const { return state_->input.transient.first_pressed; }

const Actions& Stage::actions() const { return state_->input.actions; }

bool Stage::close_requested() const { return state_->input.transient.close_requested; }

}  // namespace tw
