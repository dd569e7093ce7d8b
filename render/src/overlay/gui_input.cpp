#include "overlay/gui_input.hpp"

#include <imgui.h>

#include <algorithm>
#include <bitset>
#include <cfloat>
#include <tuple>

#include "shared/frame_events.hpp"

namespace tw::detail {
namespace {

// clang-format off
/// The keys that every version of ImGui has a name for.
constexpr auto named_keys = std::to_array<std::pair<Key, decltype(ImGuiKey_Tab)>>({
    {Key::tab, ImGuiKey_Tab}, {Key::left, ImGuiKey_LeftArrow}, {Key::right, ImGuiKey_RightArrow},
    {Key::up, ImGuiKey_UpArrow}, {Key::down, ImGuiKey_DownArrow}, {Key::page_up, ImGuiKey_PageUp},
    {Key::page_down, ImGuiKey_PageDown}, {Key::home, ImGuiKey_Home}, {Key::end, ImGuiKey_End},
    {Key::insert, ImGuiKey_Insert}, {Key::del, ImGuiKey_Delete}, {Key::backspace, ImGuiKey_Backspace},
    {Key::space, ImGuiKey_Space}, {Key::enter, ImGuiKey_Enter}, {Key::escape, ImGuiKey_Escape},
    {Key::a, ImGuiKey_A}, {Key::c, ImGuiKey_C}, {Key::v, ImGuiKey_V}, {Key::x, ImGuiKey_X}, {Key::y, ImGuiKey_Y},
    {Key::z, ImGuiKey_Z}});

#if IMGUI_VERSION_NUM >= 18700
constexpr auto pad_keys = std::to_array<std::pair<PadButton, ImGuiKey>>({
    {PadButton::a, ImGuiKey_GamepadFaceDown}, {PadButton::b, ImGuiKey_GamepadFaceRight},
    {PadButton::left, ImGuiKey_GamepadDpadLeft}, {PadButton::right, ImGuiKey_GamepadDpadRight},
    {PadButton::up, ImGuiKey_GamepadDpadUp}, {PadButton::down, ImGuiKey_GamepadDpadDown}});
#else
constexpr auto pad_keys = std::to_array<std::pair<PadButton, ImGuiNavInput>>({
    {PadButton::a, ImGuiNavInput_Activate}, {PadButton::b, ImGuiNavInput_Cancel},
    {PadButton::left, ImGuiNavInput_DpadLeft}, {PadButton::right, ImGuiNavInput_DpadRight},
    {PadButton::up, ImGuiNavInput_DpadUp}, {PadButton::down, ImGuiNavInput_DpadDown}});
#endif
// clang-format on

constexpr std::array shortcut_modifiers{Key::left_control, Key::right_control, Key::left_super, Key::right_super};

bool is_for_typing(Button button) {
  return button.code < Button(Key::escape).code || button == Key::left_shift || button == Key::right_shift ||
         button == Key::right_alt;
}

}  // namespace

void GuiInput::set_up() {
  ImGuiIO& io = ImGui::GetIO();
  io.BackendFlags |= ImGuiBackendFlags_HasGamepad;
#if IMGUI_VERSION_NUM >= 18700
  io.ConfigInputTrickleEventQueue = false;
#else
  for (const auto& [key, name] : named_keys) io.KeyMap[name] = static_cast<int>(key);
  io.KeyMap[ImGuiKey_KeyPadEnter] = static_cast<int>(Key::keypad_enter);
#endif
}

void GuiInput::push(const Event& event) {
  if (std::holds_alternative<MouseEvent>(event) && !events_.empty() && events_.back().index() == event.index()) {
    events_.back() = event;
  } else {
    events_.push_back(event);
  }
}

bool GuiInput::follow_cursor(Message event) {
  if (const auto presence = event.as<CursorPresence>()) cursor_free_ = presence->free;
  const auto move = event.as<MouseEvent>();
  if (move) push(cursor_free_ ? *move : MouseEvent{glm::vec2(nowhere)});
  return move.has_value();
}

// Typing keys are fed in bulk, and a focused text field accepts them at any rate. Any other button gets a frame to
// itself, after the mouse motion that led up to it.
void GuiInput::feed(float scale) {
  ImGuiIO& io = ImGui::GetIO();
  std::bitset<Button::code_count> changed;
  bool typed = false;
  const auto is_held = [this](Key key) { return held_[Button(key).code]; };
  const bool only_text_counts = io.WantTextInput && std::ranges::none_of(shortcut_modifiers, is_held);
  auto next = events_.begin();
  for (bool more = true; more && next != events_.end(); ++next) {
    const Event& event = *next;
    if (const auto* change = std::get_if<ButtonEvent>(&event)) {
      more = is_for_typing(change->button) && (only_text_counts || change->button.code < Button(Key::escape).code);
      if ((changed[change->button.code] && !only_text_counts) || (!more && (typed || changed.any()))) break;
      changed.set(change->button.code);
      held_[change->button.code] = change->down;
    } else if (const auto* move = std::get_if<MouseEvent>(&event)) {
      cursor_ = move->position;
    } else if (const auto* wheel = std::get_if<WheelEvent>(&event)) {
      io.MouseWheelH += wheel->turn.x;
      io.MouseWheel += wheel->turn.y;
    } else {
      io.AddInputCharacter(std::get<TextEvent>(event).character);
      typed = true;
    }
  }
  events_.erase(events_.begin(), next);
  feed_state(scale);
}

void GuiInput::feed_state(float scale) const {
  ImGuiIO& io = ImGui::GetIO();
  const auto down = [this](Button button) { return held_[button.code]; };
  io.MousePos = cursor_.x == nowhere ? ImVec2(-FLT_MAX, -FLT_MAX) : ImVec2(cursor_.x / scale, cursor_.y / scale);
  for (int button = 0; button <= static_cast<int>(MouseButton::forward); ++button)
    io.MouseDown[button] = down(static_cast<MouseButton>(button));

  const bool control = down(Key::left_control) || down(Key::right_control);
  const bool shift = down(Key::left_shift) || down(Key::right_shift);
  const bool alt = down(Key::left_alt) || down(Key::right_alt);
  const bool super = down(Key::left_super) || down(Key::right_super);
#if IMGUI_VERSION_NUM >= 18700
  for (const auto& [name, held] : {std::pair{ImGuiMod_Ctrl, control},
                                   {ImGuiMod_Shift, shift},
                                   {ImGuiMod_Alt, alt},
                                   {ImGuiMod_Super, super},
                                   {ImGuiKey_KeypadEnter, down(Key::keypad_enter)}}) {
    io.AddKeyEvent(name, held);
  }
  for (const auto& [key, name] : named_keys) io.AddKeyEvent(name, down(key));
  for (const auto& [first, name, count] :
       {std::tuple{Key::a, ImGuiKey_A, 26}, {Key::digit_0, ImGuiKey_0, 10}, {Key::f1, ImGuiKey_F1, 12}}) {
    for (int i = 0; i < count; ++i) io.AddKeyEvent(static_cast<ImGuiKey>(name + i), held_[Button(first).code + i]);
  }
  for (const auto& [button, name] : pad_keys) io.AddKeyEvent(name, down(button));
#else
  std::tie(io.KeyCtrl, io.KeyShift, io.KeyAlt, io.KeySuper) = std::tuple(control, shift, alt, super);
  std::copy_n(held_.begin(), Button::first_mouse_code, std::begin(io.KeysDown));
  for (const auto& [button, name] : pad_keys) io.NavInputs[name] = down(button) ? 1 : 0;
#endif
}

}  // namespace tw::detail
