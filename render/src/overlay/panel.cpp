#include <imgui.h>

#include <tickwork/render/panel.hpp>

namespace tw {
namespace {

ImGuiSliderFlags slider_flags(bool logarithmic) {
  return ImGuiSliderFlags_NoInput | (logarithmic ? ImGuiSliderFlags_Logarithmic : ImGuiSliderFlags_None);
}

}  // namespace

// NOLINTBEGIN(readability-convert-member-functions-to-static): holding a Panel is the proof that a window is open
void Panel::text(std::string_view line) { ImGui::TextUnformatted(line.data(), line.data() + line.size()); }

bool Panel::button(const char* label) { return ImGui::Button(label); }

bool Panel::checkbox(const char* label, bool& value) { return ImGui::Checkbox(label, &value); }

bool Panel::slider(const char* label, int& value, int min, int max, bool logarithmic) {
  return ImGui::SliderInt(label, &value, min, max, "%d", slider_flags(logarithmic));
}

bool Panel::slider(const char* label, float& value, float min, float max, bool logarithmic) {
  return ImGui::SliderFloat(label, &value, min, max, "%.3g", slider_flags(logarithmic));
}
// NOLINTEND(readability-convert-member-functions-to-static)

}  // namespace tw
