// The input events that a window posts to the simulation. A test or a bot may post them too.
#pragma once

#include <cstdint>

#include <tickwork/runtime/detail/glm.hpp>
#include <tickwork/runtime/entity.hpp>

namespace tw {

// clang-format off
/// A key, by its position on a US keyboard. The numbers are GLFW's, and recordings store them.
enum class Key : std::uint16_t {  // NOLINT(readability-enum-initial-value): the numbers come in runs
  space = 32, apostrophe = 39, comma = 44, minus, period, slash,
  digit_0, digit_1, digit_2, digit_3, digit_4, digit_5, digit_6, digit_7, digit_8, digit_9,
  semicolon = 59, equal = 61,
  a = 65, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s, t, u, v, w, x, y, z,
  left_bracket, backslash, right_bracket, grave = 96,
  escape = 256, enter, tab, backspace, insert, del, right, left, down, up, page_up, page_down, home, end,
  caps_lock = 280, scroll_lock, num_lock, print_screen, pause,
  f1 = 290, f2, f3, f4, f5, f6, f7, f8, f9, f10, f11, f12,
  keypad_0 = 320, keypad_1, keypad_2, keypad_3, keypad_4, keypad_5, keypad_6, keypad_7, keypad_8, keypad_9,
  keypad_decimal, keypad_divide, keypad_multiply, keypad_subtract, keypad_add, keypad_enter, keypad_equal,
  left_shift = 340, left_control, left_alt, left_super, right_shift, right_control, right_alt, right_super, menu,
};

/// A button of the mouse.
enum class MouseButton : std::uint16_t { left, right, middle, back, forward };

/// A gamepad button, in the layout of an Xbox controller.
enum class PadButton : std::uint16_t {
  a, b, x, y, left_bumper, right_bumper, back, start, guide, left_stick, right_stick, up, right, down, left,
};
// clang-format on

/// A gamepad axis. Sticks run from -1 to 1, with y down. Triggers run from 0 to 1.
enum class PadAxis : std::uint16_t { left_x, left_y, right_x, right_y, left_trigger, right_trigger };

/// The number of gamepads that are supported. They are numbered from 0.
inline constexpr int max_pads = 8;

/// Anything that is either down or up. Keys, mouse buttons and the first pad's buttons convert to one.
struct Button {
  static constexpr int first_mouse_code = 352;
  static constexpr int first_pad_code = 360;
  static constexpr int codes_per_pad = 16;
  static constexpr int code_count = first_pad_code + max_pads * codes_per_pad;

  constexpr Button() = default;
  constexpr Button(Key key) : code(static_cast<std::uint16_t>(key)) {}
  constexpr Button(MouseButton button)
      : code(static_cast<std::uint16_t>(first_mouse_code + static_cast<int>(button))) {}
  constexpr Button(PadButton button, int pad = 0)
      : code(static_cast<std::uint16_t>(first_pad_code + pad * codes_per_pad + static_cast<int>(button))) {}

  bool operator==(const Button&) const = default;
  void describe_fields(Fields& field) const;

  std::uint16_t code = 0;
};

/// A button went down or up. Key repeat is not reported.
struct ButtonEvent {
  Button button;
  bool down = false;
};

/// The mouse moved. Both fields are in framebuffer pixels, from the top left corner.
struct MouseEvent {
  glm::vec2 position{0, 0};
  glm::vec2 motion{0, 0};
};

/// The mouse wheel turned by this many notches. Positive y is away from the user.
struct WheelEvent {
  glm::vec2 turn{0, 0};
};

/// A character was typed.
struct TextEvent {
  char32_t character = 0;
};

/// A stick or a trigger moved.
struct AxisEvent {
  PadAxis axis = PadAxis::left_x;
  std::uint16_t pad = 0;
  float value = 0;
};

/// The user clicked on what was drawn for `entity`, or on nothing. The entity may have died since.
struct PickEvent {
  Entity entity;
  MouseButton button = MouseButton::left;
};

namespace detail {
extern TICKWORK_DESCRIPTION(ButtonEvent);
extern TICKWORK_DESCRIPTION(MouseEvent);
extern TICKWORK_DESCRIPTION(WheelEvent);
extern TICKWORK_DESCRIPTION(PickEvent);
}  // namespace detail

}  // namespace tw
