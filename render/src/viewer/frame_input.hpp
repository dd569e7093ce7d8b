#pragma once

#include <array>
#include <bitset>

#include <tickwork/runtime/detail/action_mapper.hpp>

#include "surface/gamepads.hpp"

namespace tw::detail {

/// The state of the input in one frame. The drawing thread.
struct FrameInput {
  using ButtonPositions = std::array<glm::vec2, Button::first_pad_code - Button::first_mouse_code>;

  /// The input that is reset in every frame.
  struct Transient {
    glm::vec2 motion{0, 0};
    glm::vec2 wheel{0, 0};
    std::array<int, Button::code_count> presses{};
    std::bitset<Button::code_count> releases;
    std::optional<Binding> first_pressed;
    bool close_requested = false;
  };

  /// Starts a new frame, and applies the events that the router has sent since the last one.
  void advance(const MessageList& events);

  Transient transient;
  glm::vec2 cursor{0, 0};
  bool cursor_free = false;
  bool over_gui = false;
  ButtonPositions press_position{};
  ButtonPositions release_position{};
  std::bitset<Button::code_count> held;
  std::array<PadState, max_pads> pads{};  ///< Only the axes are used.
  std::optional<ActionMapper> mapper;
  Actions actions;
};

}  // namespace tw::detail
