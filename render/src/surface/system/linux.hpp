#pragma once

#include "surface/display_server.hpp"

namespace tw::detail {

/// Each returns null if GLFW is not running on that display server.
std::unique_ptr<DisplayServer> watch_x11(GLFWwindow* window);
std::unique_ptr<DisplayServer> watch_wayland(GLFWwindow* window);

}  // namespace tw::detail
