// The events that the main thread sends to the drawing thread, besides the input events that the simulation also gets.
#pragma once

#include <optional>

#include <tickwork/runtime/input_events.hpp>

namespace tw::detail {

/// Where a button press is routed. Its release goes to the same target.
enum class InputTarget : std::uint8_t {
  nobody,
  game,   ///< The stage and the simulation.
  stage,  ///< The stage alone, while it has captured the input.
  menu,
  overlay,
  inspector,  ///< A click on the scene that selects an entity. It moves the camera too, but the app never sees it.
};

/// A mouse button went down on the scene. Its `ButtonEvent` or `GuiButton` follows.
struct ScenePress {
  MouseButton button = MouseButton::left;
  glm::vec2 pixel{0, 0};
  std::uint64_t shown = 0;  ///< Which frame was on the screen.
  bool aimed = false;       ///< Whether the cursor was captured, so that `pixel` is the middle of the picture.
  InputTarget target = InputTarget::game;
};

/// The cursor entered the window, left it, or was captured.
struct CursorPresence {
  /// Whether the cursor is visible, and either over the window or in a drag that began on a menu or the overlay.
  bool free = true;
};

/// These events were captured by a menu, the overlay or the inspector, and go nowhere else.
struct GuiButton {
  InputTarget target = InputTarget::menu;
  ButtonEvent event;
};
struct GuiWheel {
  InputTarget target = InputTarget::menu;
  WheelEvent event;
};
struct OverlayText {
  TextEvent event;
};

struct CloseRequest {};

inline std::optional<MouseButton> mouse_button_of(Button button) {
  if (button.code < Button::first_mouse_code || button.code >= Button::first_pad_code) return std::nullopt;
  return static_cast<MouseButton>(button.code - Button::first_mouse_code);
}

}  // namespace tw::detail
