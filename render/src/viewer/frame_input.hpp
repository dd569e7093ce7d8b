#pragma once

#include <array>
#include <bitset>

#include <tickwork/runtime/detail/action_mapper.hpp>

#include "surface/gamepads.hpp"

namespace tw::detail {

/// The controls as of one frame. The drawing thread.
struct FrameInput {
  using ButtonPositions = std::array<glm::vec2, Button::first_pad_code - Button::first_mouse_code>;

  /// What lasts only from one frame to the next.
  struct Transient {
    glm::vec2 motion{0, 0};
    glm::vec2 wheel{0, 0};
    std::array<int, Button::code_count> presses{};
    std::bitset<Button::code_count> releases;
    std::optional<Binding> first_pressed;
    bool close_requested = false;
  };

  /// Moves on by one frame, before which these events came from the router.
  void advance(const MessageList& events);

  Transient transient;
  glm::vec2 cursor{0, 0};
  bool cursor_free = false;
  bool over_gui = false;
  ButtonPositions pressed_at{};
  ButtonPositions released_at{};
  std::bitset<Button::code_count> held;
  std::array<PadState, max_pads> pads{};  ///< Only their axes.
  std::optional<ActionMapper> mapper;
  Actions actions;
};

}  // namespace tw::detail
