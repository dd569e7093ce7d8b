#pragma once

#include <array>
#include <optional>

#include "surface/surface.hpp"

namespace tw::detail {

/// The state of one gamepad. A pad that is not connected is at rest.
struct PadState {
  std::array<bool, static_cast<std::size_t>(PadButton::left) + 1> buttons{};
  std::array<float, static_cast<std::size_t>(PadAxis::right_trigger) + 1> axes{};
};

/// Tells `listener` of each way in which `now` differs from `before`.
void report_pad_changes(int pad, const PadState& before, const PadState& now, SurfaceListener& listener);

/// Adds the mappings in SDL_GAMECONTROLLERCONFIG to GLFW's. The main thread.
void add_gamepad_mappings();

/// Turns the polled state of gamepads into events. Each pad takes the lowest free number when it connects, and keeps it
/// until it disconnects, whatever other joysticks there are. The main thread.
class Gamepads {
 public:
  static constexpr int joysticks = 16;

  /// Reads a joystick's raw state, in which a trigger rests at -1. Returns nothing if the joystick is absent or is not
  /// a gamepad.
  using Read = std::optional<PadState> (*)(int joystick);
  static std::optional<PadState> read_from_glfw(int joystick);

  /// Without the focus, every pad is at rest.
  void poll(bool focused, SurfaceListener& listener, Read read = read_from_glfw);

  bool any_connected() const;

 private:
  struct Pad {
    std::optional<int> joystick;
    PadState state;
    std::array<bool, 2> has_trigger{};
  };

  static PadState normalised(PadState raw, Pad& pad);

  std::array<Pad, max_pads> pads_{};
};

}  // namespace tw::detail
