#include "surface/monitors.hpp"

#include <GLFW/glfw3.h>

#include <algorithm>

namespace tw::detail {

std::vector<Monitor> list_monitors() {
  std::vector<Monitor> monitors;
  int count = 0;
  GLFWmonitor** handles = glfwGetMonitors(&count);
  for (GLFWmonitor* handle : std::span(handles, count)) {
    const GLFWvidmode* mode = glfwGetVideoMode(handle);
    if (!mode) continue;
    Monitor& monitor =
        monitors.emplace_back(Monitor{{{0, 0}, {mode->width, mode->height}}, std::max(mode->refreshRate, 0), handle});
    glfwGetMonitorPos(handle, &monitor.area.corner.x, &monitor.area.corner.y);
  }
  return monitors;
}

glm::ivec2 work_area() {
  glm::ivec2 size(0);
  if (GLFWmonitor* primary = glfwGetPrimaryMonitor())
    glfwGetMonitorWorkarea(primary, nullptr, nullptr, &size.x, &size.y);
  return size;
}

std::optional<Monitor> monitor_under(std::span<const Monitor> monitors, std::optional<glm::ivec2> point) {
  if (monitors.empty() || (!point && monitors.size() > 1)) return std::nullopt;
  const auto found =
      std::ranges::find_if(monitors, [&](const Monitor& each) { return point && each.area.contains(*point); });
  return found == monitors.end() ? monitors.front() : *found;
}

int refresh_rate_at(std::span<const Monitor> monitors, std::optional<glm::ivec2> point) {
  if (const std::optional<Monitor> monitor = monitor_under(monitors, point)) return monitor->refresh_rate;
  return monitors.empty() ? 0 : std::ranges::max(monitors, {}, &Monitor::refresh_rate).refresh_rate;
}

glm::ivec2 window_size_for(glm::ivec2 points, float units_per_point, glm::ivec2 room) {
  const glm::vec2 fitting = glm::vec2(room) / glm::vec2(points);
  const float most = room.x > 0 && room.y > 0 ? std::max(std::min(fitting.x, fitting.y), 1.0F) : units_per_point;
  return glm::max(glm::ivec2(glm::round(glm::vec2(points) * std::min(units_per_point, most))), 1);
}

}  // namespace tw::detail
