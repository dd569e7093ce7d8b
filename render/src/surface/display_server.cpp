#include "surface/display_server.hpp"

#include <GLFW/glfw3.h>

#include <atomic>

namespace tw::detail {
namespace {

/// Of the whole process, as GLFW's connection is.
std::atomic<bool> connection_has_ended{false};

}  // namespace

std::unique_ptr<DisplayServer> DisplayServer::of(GLFWwindow* window) {
  const GLFWerrorfun apps_callback = glfwSetErrorCallback(nullptr);  // Asking about the other server is an error.
  std::unique_ptr<DisplayServer> server = watch_x11(window);
  if (!server) server = watch_wayland(window);
  glfwGetError(nullptr);
  glfwSetErrorCallback(apps_callback);
  return server ? std::move(server) : std::make_unique<DisplayServer>();
}

bool DisplayServer::has_ended() { return connection_has_ended; }
void DisplayServer::note_end() { connection_has_ended = true; }

void DisplayServer::set_vsync(bool vsync) { glfwSwapInterval(vsync ? 1 : 0); }
void DisplayServer::swap(GLFWwindow* window) { glfwSwapBuffers(window); }

}  // namespace tw::detail
