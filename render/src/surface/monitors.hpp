#pragma once

#include <optional>
#include <span>
#include <vector>

#include "shared/rect.hpp"

struct GLFWmonitor;

namespace tw::detail {

struct Monitor {
  Rect area;             ///< On the desktop.
  int refresh_rate = 0;  ///< Zero if it is not known.
  GLFWmonitor* handle = nullptr;
};

/// The primary one first, and what that has free for windows. These two are for the main thread.
std::vector<Monitor> list_monitors();
glm::ivec2 work_area();

/// The monitor under `point`, or else the primary one. Where the spot is not known, none unless there is only one.
std::optional<Monitor> monitor_under(std::span<const Monitor> monitors, std::optional<glm::ivec2> point);

/// Its rate. Where it is not known, the highest of all: vsync then sets the pace, on whichever monitor it is.
int refresh_rate_at(std::span<const Monitor> monitors, std::optional<glm::ivec2> point);

/// A window of `points`, in the desktop's units. The scale never takes it past `room`, if that is known.
glm::ivec2 window_size_for(glm::ivec2 points, float units_per_point, glm::ivec2 room);

}  // namespace tw::detail
