#include "surface/gamepads.hpp"

#include <GLFW/glfw3.h>

namespace tw::detail {
namespace {

PadState pad_state_of(const GLFWgamepadstate& raw) {
  PadState state;
  for (std::size_t i = 0; i < state.buttons.size(); ++i) state.buttons[i] = raw.buttons[i] == GLFW_PRESS;
  for (std::size_t i = 0; i < state.axes.size(); ++i) {
    const bool trigger = i >= GLFW_GAMEPAD_AXIS_LEFT_TRIGGER;  // GLFW's rest at -1.
    state.axes[i] = trigger ? (raw.axes[i] + 1) / 2 : raw.axes[i];
  }
  return state;
}

}  // namespace

void report_pad_changes(int pad, const PadState& before, const PadState& now, SurfaceListener& listener) {
  for (std::size_t i = 0; i < now.buttons.size(); ++i) {
    if (now.buttons[i] != before.buttons[i]) listener.on_button({static_cast<PadButton>(i), pad}, now.buttons[i]);
  }
  for (std::size_t i = 0; i < now.axes.size(); ++i) {
    if (now.axes[i] == before.axes[i]) continue;
    listener.on_axis({static_cast<PadAxis>(i), static_cast<std::uint16_t>(pad), now.axes[i]});
  }
}

void Gamepads::poll(bool focused, SurfaceListener& listener) {
  any_connected_ = false;
  for (int pad = 0; pad < max_pads; ++pad) {
    GLFWgamepadstate raw{};
    const bool connected = glfwGetGamepadState(pad, &raw) == GLFW_TRUE;
    const PadState now = connected && focused ? pad_state_of(raw) : PadState{};
    report_pad_changes(pad, states_[pad], now, listener);
    states_[pad] = now;
    any_connected_ = any_connected_ || connected;
  }
}

}  // namespace tw::detail
