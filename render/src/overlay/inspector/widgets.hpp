// Names come from the app, so they are only ever shown as text, and never given to ImGui as a label or a format.
#pragma once

#include <imgui.h>
#include <utf8.h>

#include <algorithm>
#include <span>
#include <string>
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

/// Shows text wrapped only at spaces. ImGui's own wrapping would also break a number at its decimal point.
inline void show_wrapped(std::string_view text, ImVec4 color = ImGui::GetStyle().Colors[ImGuiCol_Text]) {
  const float width = ImGui::GetContentRegionAvail().x;
  std::string lines(text);
  for (std::size_t start = 0, space = lines.find(' '); space != std::string::npos;) {
    const std::size_t next = lines.find(' ', space + 1);
    if (ImGui::CalcTextSize(&lines[start], &lines[std::min(next, lines.size())]).x > width) {
      lines[space] = '\n';
      start = space + 1;
    }
    space = next;
  }
  show_text(lines, color);
}

/// Copies text into the buffer of a text box. The box stays empty if ImGui would corrupt the text or abort on it: ImGui
/// accepts one line of valid UTF-8, with no character past U+FFFF.
inline void fill_box(std::span<char> buffer, std::string_view text) {
  const auto is_unsupported = [](unsigned char byte) { return byte < ' ' || byte >= 0xF0; };
  std::ranges::fill(buffer, '\0');
  if (text.size() < buffer.size() && utf8::is_valid(text.begin(), text.end()) &&
      std::ranges::none_of(text, is_unsupported))
    std::ranges::copy(text, buffer.begin());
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
