#include "input_reader.hpp"

namespace tw::detail {

void InputReader::advance(Input& input, const MessageList& messages) {
  if (input.has_news_ != 0) {
    for (Input::ButtonState& button : input.buttons_) button = {.held = button.held};
    input.mouse_.motion = input.wheel_.turn = {0, 0};
  }
  input.has_news_ = messages.empty() ? 0 : 1;
  for (std::size_t i = 0; i < messages.size(); ++i) read(input, messages[i]);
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
