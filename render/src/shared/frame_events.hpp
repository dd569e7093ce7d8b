// What the main thread tells the drawing thread, besides the input events that the simulation has too.
#pragma once

#include <optional>

#include <tickwork/runtime/input_events.hpp>

namespace tw::detail {

/// Who gets a press, and so its release.
enum class InputTarget : std::uint8_t {
  nobody,
  game,   ///< The stage and the simulation.
  stage,  ///< While it has captured the input.
  menu,
  overlay,
  inspector,  ///< A click on the scene, to select an entity. It steers the camera too, but the app does not hear of it.
};

/// A mouse button went down on the scene. Its `ButtonEvent` or `GuiButton` follows.
struct ScenePress {
  MouseButton button = MouseButton::left;
  glm::vec2 pixel{0, 0};
  std::uint64_t shown = 0;  ///< Which frame was on the screen.
  bool aimed = false;       ///< Whether the cursor was captured, so that `pixel` is the middle of the picture.
  InputTarget target = InputTarget::game;
};

/// The cursor came, went or was captured.
struct CursorPresence {
  bool free = true;  ///< Whether it can be seen, over the window or in a drag that began on a menu or the overlay.
};

/// A menu, the overlay or the inspector took these, and nobody else hears of them.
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
