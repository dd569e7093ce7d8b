#include "input_reader.hpp"

#include <utility>

namespace tw::detail {

void InputReader::advance(Input& input, const MessageList& messages) {
  if (std::exchange(needs_reset_, !messages.empty())) {
    for (Input::ButtonState& button : input.buttons_) button = {.held = button.held};
    input.mouse_.motion = input.wheel_.turn = {0, 0};
  }
  for (std::size_t i = 0; i < messages.size(); ++i) read(input, messages[i]);
}

void InputReader::add_difference(const Input& from, const Input& to, MessageList& events) {
  for (int code = 0; code < Button::code_count; ++code) {
    Button button;
    button.code = static_cast<std::uint16_t>(code);
    if (from.held(button) != to.held(button)) events.push_back(Message::of(ButtonEvent{button, to.held(button)}));
  }
  for (int pad = 0; pad < max_pads; ++pad) {
    for (std::size_t axis = 0; axis < to.axes_[pad].size(); ++axis) {
      const AxisEvent event{static_cast<PadAxis>(axis), static_cast<std::uint16_t>(pad), to.axes_[pad][axis]};
      if (from.axes_[pad][axis] != event.value) events.push_back(Message::of(event));
    }
  }
}

void InputReader::read(Input& input, Message message) {
  if (const auto event = message.as<ButtonEvent>(); event && event->button.code < input.buttons_.size()) {
    Input::ButtonState& button = input.buttons_[event->button.code];
    if (event->down == (button.held != 0)) return;
    button.held = event->down ? 1 : 0;
    ++(event->down ? button.presses : button.releases);
  } else if (const auto mouse = message.as<MouseEvent>()) {
    input.mouse_ = {mouse->position, input.mouse_.motion + mouse->motion};
  } else if (const auto wheel = message.as<WheelEvent>()) {
    input.wheel_.turn += wheel->turn;
  } else if (const auto axis = message.as<AxisEvent>();
             axis && axis->pad < max_pads && axis->axis <= PadAxis::right_trigger) {
    input.axes_[axis->pad][static_cast<std::size_t>(axis->axis)] = axis->value;
  }
}

}  // namespace tw::detail

void tw::Input::advance(const MessageList& messages) {
  detail::InputReader reader;
  reader.invalidate();
  reader.advance(*this, messages);
}
