// Names come from the app, so they are only ever shown as text, and never given to ImGui as a label or a format.
#pragma once

#include <imgui.h>

#include <string_view>

namespace tw::detail {

inline const ImVec4 accent_color{0.55F, 0.9F, 1, 1};
inline const ImVec4 changed_color{1, 0.85F, 0.35F, 1};
inline const ImVec4 nan_color{1, 0.4F, 0.35F, 1};

inline void show_text(std::string_view text, ImVec4 color = ImGui::GetStyle().Colors[ImGuiCol_Text]) {
  ImGui::PushStyleColor(ImGuiCol_Text, color);
  ImGui::TextUnformatted(text.data(), text.data() + text.size());
  ImGui::PopStyleColor();
}

inline void show_wrapped(std::string_view text, ImVec4 color = ImGui::GetStyle().Colors[ImGuiCol_Text]) {
  ImGui::PushTextWrapPos(0);
  show_text(text, color);
  ImGui::PopTextWrapPos();
}

inline ImVec4 dim_color() { return ImGui::GetStyle().Colors[ImGuiCol_TextDisabled]; }

/// A button that is greyed out unless it is `enabled`. The next item stands beside it.
inline bool button_in_row(const char* label, bool enabled = true) {
  ImGui::BeginDisabled(!enabled);
  const bool pressed = ImGui::Button(label);
  ImGui::EndDisabled();
  ImGui::SameLine();
  return pressed;
}

}  // namespace tw::detail
