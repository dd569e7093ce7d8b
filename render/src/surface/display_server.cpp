#include "surface/display_server.hpp"

#include <GLFW/glfw3.h>

#include <atomic>

namespace tw::detail {
namespace {

/// This is process-wide, because GLFW's connection is.
std::atomic<bool> connection_has_ended{false};

}  // namespace

bool DisplayServer::has_ended() { return connection_has_ended; }
void DisplayServer::mark_ended() { connection_has_ended = true; }

void DisplayServer::set_vsync(bool vsync) { glfwSwapInterval(vsync ? 1 : 0); }
void DisplayServer::swap(GLFWwindow* window) { glfwSwapBuffers(window); }

}  // namespace tw::detail
