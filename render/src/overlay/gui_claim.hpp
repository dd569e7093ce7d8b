#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include "shared/rect.hpp"

namespace tw::detail {

/// The input that some ImGui windows capture.
struct GuiClaim {
  std::vector<Rect> rects;  ///< Where they capture the mouse.
  bool keys = false;
  bool typing = false;  ///< A text field has the focus.
  bool pad_buttons = false;

  bool covers(glm::vec2 pixel) const {
    return std::ranges::any_of(rects, [&](Rect rect) { return rect.contains(glm::floor(pixel)); });
  }
};

/// The input that the overlay captures while its inspector is open.
struct InspectorClaim {
  bool open = false;
  bool mouse = false;             ///< Whether it captures the mouse over the scene too.
  std::uint64_t clicks_seen = 0;  ///< How many of the overlay's clicks its layouts have processed.
};

}  // namespace tw::detail
