#include <imgui.h>

#include <algorithm>
#include <cfloat>
#include <cmath>

#include <tickwork/render/panel.hpp>

namespace tw {
namespace {

/// ImGui aborts on a range that is wider than half of its type's, so it is given the next larger type.
template <class Wide, class T>
bool wide_slider(const char* label, ImGuiDataType type, const char* format, T& value, Wide min, Wide max,
                 bool logarithmic) {
  Wide wide = value;
  const ImGuiSliderFlags flags = ImGuiSliderFlags_NoInput | (logarithmic ? ImGuiSliderFlags_Logarithmic : 0);
  if (!ImGui::SliderScalar(label, type, &wide, &min, &max, format, flags)) return false;
  value = static_cast<T>(std::clamp(wide, std::min(min, max), std::max(min, max)));
  return true;
}

double made_finite(float end) { return std::fmin(std::fmax(end, -FLT_MAX), FLT_MAX); }

}  // namespace

// NOLINTBEGIN(readability-convert-member-functions-to-static): holding a Panel is the proof that a window is open
void Panel::text(std::string_view line) { ImGui::TextUnformatted(line.data(), line.data() + line.size()); }

bool Panel::button(const char* label) { return ImGui::Button(label); }

bool Panel::checkbox(const char* label, bool& value) { return ImGui::Checkbox(label, &value); }

bool Panel::slider(const char* label, int& value, int min, int max, bool logarithmic) {
  return wide_slider<ImS64>(label, ImGuiDataType_S64, "%lld", value, min, max, logarithmic);
}

bool Panel::slider(const char* label, float& value, float min, float max, bool logarithmic) {
  return wide_slider(label, ImGuiDataType_Double, "%.3g", value, made_finite(min), made_finite(max), logarithmic);
}
// NOLINTEND(readability-convert-member-functions-to-static)

}  // namespace tw
