#pragma once

#include <array>

#include <tickwork/runtime/input_events.hpp>
#include <tickwork/runtime/message.hpp>

namespace tw {

namespace detail {
class InputReader;
}

/// The state of the keyboard, mouse and gamepads in one tick. A system gets it by taking `const tw::Input&`. For typed
/// text and picks, or for the order of events within a tick, take `Events<TextEvent>`, `Events<PickEvent>` or
/// `Events<ButtonEvent>`.
class Input {
 public:
  /// Whether the button is down at the end of the tick.
  bool held(Button button) const { return state_of(button).held != 0; }

  /// Whether the button went down, or up, during the tick. A tap shorter than a tick counts as both, and never as held.
  bool pressed(Button button) const { return press_count(button) > 0; }
  bool released(Button button) const { return release_count(button) > 0; }

  /// How many times the button went down, or up, during the tick. Several taps may fall in one tick.
  int press_count(Button button) const { return state_of(button).presses; }
  int release_count(Button button) const { return state_of(button).releases; }

  /// -1 while only `negative` is held, 1 while only `positive` is, and otherwise 0.
  float axis(Button negative, Button positive) const {
    return (held(positive) ? 1.0F : 0) - (held(negative) ? 1.0F : 0);
  }

  /// The position of a stick or a trigger, or 0 if that gamepad is not connected.
  float axis(PadAxis which, int pad = 0) const {
    return pad >= 0 && pad < max_pads ? axes_[pad][static_cast<std::size_t>(which)] : 0;
  }

  /// The position of the cursor in framebuffer pixels, from the top left corner.
  glm::vec2 cursor() const { return mouse_.position; }

  /// How far the mouse and the wheel moved during the tick.
  glm::vec2 motion() const { return mouse_.motion; }
  glm::vec2 wheel() const { return wheel_.turn; }

  /// Advances an `Input` that is kept outside a simulation by one tick, in which `messages` arrived.
  void advance(const MessageList& messages);

  void describe_fields(Fields& field) const;

 private:
  friend detail::InputReader;

  struct ButtonState {
    std::uint16_t held = 0;
    std::uint16_t presses = 0;
    std::uint16_t releases = 0;
  };

  ButtonState state_of(Button button) const {
    return button.code < buttons_.size() ? buttons_[button.code] : ButtonState{};
  }

  // Hashes, and files of format 1, hold these bytes as they are.
  std::array<ButtonState, Button::code_count> buttons_{};
  std::array<std::array<float, 6>, max_pads> axes_{};
  MouseEvent mouse_;
  WheelEvent wheel_;
};

namespace detail {
extern TICKWORK_DESCRIPTION(Input);
}

}  // namespace tw
