#pragma once

#include <array>

#include "surface/surface.hpp"

namespace tw::detail {

/// One gamepad at one moment. One that is not plugged in is at rest.
struct PadState {
  std::array<bool, static_cast<std::size_t>(PadButton::left) + 1> buttons{};
  std::array<float, static_cast<std::size_t>(PadAxis::right_trigger) + 1> axes{};
};

/// Tells `listener` of each way in which `now` differs from `before`.
void report_pad_changes(int pad, const PadState& before, const PadState& now, SurfaceListener& listener);

/// Turns the state of GLFW's gamepads into events. The main thread.
class Gamepads {
 public:
  /// Without the focus, every pad is at rest.
  void poll(bool focused, SurfaceListener& listener);

  bool any_connected() const { return any_connected_; }

 private:
  std::array<PadState, max_pads> states_{};
  bool any_connected_ = false;
};

}  // namespace tw::detail
