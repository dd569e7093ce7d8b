#include <fmt/format.h>

#include <array>
#include <span>

#include <tickwork/runtime/actions.hpp>

namespace tw {
namespace {

using ControlNames = std::span<const std::string_view>;

/// Keys with consecutive codes.
struct KeyRun {
  Key first;
  ControlNames names;
};

// clang-format off
constexpr auto editing_keys = std::to_array<std::string_view>({
    "Escape", "Enter", "Tab", "Backspace", "Insert", "Delete", "Right", "Left", "Down", "Up", "Page Up", "Page Down",
    "Home", "End"});
constexpr auto lock_keys = std::to_array<std::string_view>({
    "Caps Lock", "Scroll Lock", "Num Lock", "Print Screen", "Pause"});
constexpr auto keypad_signs = std::to_array<std::string_view>({
    "Keypad .", "Keypad /", "Keypad *", "Keypad -", "Keypad +", "Keypad Enter", "Keypad ="});
constexpr auto modifier_keys = std::to_array<std::string_view>({
    "Left Shift", "Left Control", "Left Alt", "Left Super", "Right Shift", "Right Control", "Right Alt", "Right Super",
    "Menu"});
constexpr auto mouse_buttons = std::to_array<std::string_view>({
    "Left Mouse", "Right Mouse", "Middle Mouse", "Mouse Back", "Mouse Forward"});
constexpr auto pad_buttons = std::to_array<std::string_view>({
    "A", "B", "X", "Y", "Left Bumper", "Right Bumper", "Back", "Start", "Guide", "Left Stick", "Right Stick", "Up",
    "Right", "Down", "Left"});
/// Two names for each axis: the positive direction, and then the negative.
constexpr auto pad_axes = std::to_array<std::string_view>({
    "Left Stick Right", "Left Stick Left", "Left Stick Down", "Left Stick Up",
    "Right Stick Right", "Right Stick Left", "Right Stick Down", "Right Stick Up",
    "Left Trigger", "Left Trigger", "Right Trigger", "Right Trigger"});
// clang-format on

constexpr std::array<KeyRun, 4> key_runs{{{Key::escape, editing_keys},
                                          {Key::caps_lock, lock_keys},
                                          {Key::keypad_decimal, keypad_signs},
                                          {Key::left_shift, modifier_keys}}};

std::string name_among(ControlNames names, int index) {
  return index < std::ssize(names) ? std::string(names[index]) : fmt::format("Button {}", index + 1);
}

std::string name_of_key(int code) {
  const auto place_after = [code](Key first) { return static_cast<std::size_t>(code - static_cast<int>(first)); };
  if (code == ' ') return "Space";
  if (code > ' ' && code <= '`') return {static_cast<char>(code)};
  if (place_after(Key::f1) < 25) return fmt::format("F{}", place_after(Key::f1) + 1);
  if (place_after(Key::keypad_0) < 10) return fmt::format("Keypad {}", place_after(Key::keypad_0));
  for (const auto& [first, names] : key_runs) {
    if (place_after(first) < names.size()) return std::string(names[place_after(first)]);
  }
  return fmt::format("Key {}", code);
}

std::string on_pad(int pad, const std::string& name) {
  return pad == 0 ? "Pad " + name : fmt::format("Pad {} {}", pad + 1, name);
}

}  // namespace

std::string name_of(const Binding& binding) {
  if (const auto* axis = std::get_if<PadAxis>(&binding.control))
    return on_pad(binding.pad, name_among(pad_axes, 2 * static_cast<int>(*axis) + (binding.scale < 0 ? 1 : 0)));
  const int code = std::get<Button>(binding.control).code;
  if (code < Button::first_mouse_code) return name_of_key(code);
  if (code < Button::first_pad_code) return name_among(mouse_buttons, code - Button::first_mouse_code);
  const int place = code - Button::first_pad_code;
  return on_pad(place / Button::codes_per_pad, name_among(pad_buttons, place % Button::codes_per_pad));
}

}  // namespace tw
