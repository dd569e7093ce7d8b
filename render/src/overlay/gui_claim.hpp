#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include "shared/rect.hpp"

namespace tw::detail {

/// What some ImGui windows take of the input.
struct GuiClaim {
  std::vector<Rect> rects;  ///< Where they take the mouse.
  bool keys = false;
  bool typing = false;  ///< A field of text has the focus.
  bool pad_buttons = false;

  bool covers(glm::vec2 pixel) const {
    return std::ranges::any_of(rects, [&](Rect rect) { return rect.contains(glm::floor(pixel)); });
  }
};

/// What the overlay takes while its inspector is open.
struct InspectorClaim {
  bool open = false;
  bool mouse = false;             ///< Over the scene too.
  std::uint64_t clicks_seen = 0;  ///< How many of the overlay's clicks its layouts have caught up with.
};

}  // namespace tw::detail
