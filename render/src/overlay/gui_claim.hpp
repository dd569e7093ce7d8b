#pragma once

#include <algorithm>
#include <vector>

#include "shared/rect.hpp"

namespace tw::detail {

/// What some ImGui windows take of the input.
struct GuiClaim {
  std::vector<Rect> rects;  ///< Where they take the mouse.
  bool keys = false;
  bool pad_buttons = false;

  bool covers(glm::vec2 pixel) const {
    return std::ranges::any_of(rects, [&](Rect rect) { return rect.contains(glm::floor(pixel)); });
  }
};

}  // namespace tw::detail
