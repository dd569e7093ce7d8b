#include "surface/gamepads.hpp"

#include <GLFW/glfw3.h>

#include <algorithm>
#include <cstdlib>
#include <span>

namespace tw::detail {

void report_pad_changes(int pad, const PadState& before, const PadState& now, SurfaceListener& listener) {
  for (std::size_t i = 0; i < now.buttons.size(); ++i) {
    if (now.buttons[i] != before.buttons[i]) listener.on_button({static_cast<PadButton>(i), pad}, now.buttons[i]);
  }
  for (std::size_t i = 0; i < now.axes.size(); ++i) {
    if (now.axes[i] == before.axes[i]) continue;
    listener.on_axis({static_cast<PadAxis>(i), static_cast<std::uint16_t>(pad), now.axes[i]});
  }
}

void add_gamepad_mappings() {
  // NOLINTNEXTLINE(concurrency-mt-unsafe): nothing of ours sets a variable
  if (const char* mappings = std::getenv("SDL_GAMECONTROLLERCONFIG")) glfwUpdateGamepadMappings(mappings);
}

std::optional<PadState> Gamepads::read_from_glfw(int joystick) {
  static_assert(joysticks == GLFW_JOYSTICK_LAST + 1);
  GLFWgamepadstate raw{};
  if (glfwGetGamepadState(joystick, &raw) == GLFW_FALSE) return std::nullopt;
  PadState state;
  for (std::size_t i = 0; i < state.buttons.size(); ++i) state.buttons[i] = raw.buttons[i] == GLFW_PRESS;
  std::ranges::copy(raw.axes, state.axes.begin());
  return state;
}

// GLFW reports 0 for an axis that has no mapping, which for a trigger would mean half pressed. So a trigger counts only
// once it has reported some other value.
PadState Gamepads::normalised(PadState raw, Pad& pad) {
  for (std::size_t i = 0; i < pad.has_trigger.size(); ++i) {
    float& trigger = raw.axes[static_cast<std::size_t>(PadAxis::left_trigger) + i];
    pad.has_trigger[i] = pad.has_trigger[i] || trigger != 0;
    trigger = pad.has_trigger[i] ? (trigger + 1) / 2 : 0;
  }
  return raw;
}

void Gamepads::poll(bool focused, SurfaceListener& listener, Read read) {
  const std::span pads(pads_);
  for (int joystick = 0; joystick < joysticks; ++joystick) {
    const std::optional<PadState> raw = read(joystick);
    auto pad = std::ranges::find(pads, std::optional(joystick), &Pad::joystick);
    if (pad == pads.end() && raw) pad = std::ranges::find(pads, std::optional<int>(), &Pad::joystick);
    if (pad == pads.end()) continue;

    const PadState read_now = raw ? normalised(*raw, *pad) : PadState{};
    const PadState now = focused ? read_now : PadState{};
    report_pad_changes(static_cast<int>(pad - pads.begin()), pad->state, now, listener);
    *pad = raw ? Pad{joystick, now, pad->has_trigger} : Pad{};
  }
}

bool Gamepads::any_connected() const {
  return std::ranges::any_of(pads_, [](const Pad& pad) { return pad.joystick.has_value(); });
}

}  // namespace tw::detail
