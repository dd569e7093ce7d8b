// Calls Dear ImGui through the header that an app opts into, and looks for its window in the picture.
#include <tickwork/render/imgui.hpp>

int main() {
  tw::Viewer viewer({.size = {64, 64}, .offscreen = true});
  const tw::Image bare = viewer.capture({});
  tw::on_imgui(viewer,
               [](tw::Stage&) { ImGui::GetForegroundDrawList()->AddRectFilled({8, 8}, {16, 16}, IM_COL32_WHITE); });
  return viewer.capture({}) != bare ? 0 : 1;
}
