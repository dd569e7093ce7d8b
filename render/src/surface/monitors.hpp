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

/// `list_monitors` puts the primary monitor first, and `work_area` is the space that it has for windows. Both are for
/// the main thread.
std::vector<Monitor> list_monitors();
glm::ivec2 work_area();

/// Returns the monitor under `point`, or else the primary one. If the point is unknown, it returns a monitor only if
/// there is exactly one.
std::optional<Monitor> monitor_under(std::span<const Monitor> monitors, std::optional<glm::ivec2> point);

/// Returns the refresh rate of the monitor under `point`. If that monitor is unknown, it returns the highest rate of
/// all, and vsync then sets the pace on whichever monitor shows the window.
int refresh_rate_at(std::span<const Monitor> monitors, std::optional<glm::ivec2> point);

/// Converts a window's size from points to the desktop's units. Scaling never makes it larger than `room`, if that is
/// known.
glm::ivec2 window_size_for(glm::ivec2 points, float units_per_point, glm::ivec2 room);

}  // namespace tw::detail
