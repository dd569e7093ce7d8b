#include "surface/system/linux.hpp"

#include <GLFW/glfw3.h>

namespace tw::detail {

std::unique_ptr<DisplayServer> DisplayServer::of(GLFWwindow* window) {
  const GLFWerrorfun apps_callback = glfwSetErrorCallback(nullptr);  // Asking about the other server is an error.
  std::unique_ptr<DisplayServer> server = watch_x11(window);
  if (!server) server = watch_wayland(window);
  glfwGetError(nullptr);
  glfwSetErrorCallback(apps_callback);
  return server ? std::move(server) : std::make_unique<DisplayServer>();
}

}  // namespace tw::detail
