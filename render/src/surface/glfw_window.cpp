#include "surface/glfw_window.hpp"

#include <GLFW/glfw3.h>
#include <fmt/format.h>

#include <tickwork/runtime/error.hpp>

namespace tw::detail {
namespace {

[[noreturn]] void throw_window_error(bool offscreen) {
  const char* cause = nullptr;
  if (glfwGetError(&cause) == GLFW_VERSION_UNAVAILABLE) {
    throw Error("OpenGL 4.1 is needed, and the driver is older; update it");
  }
  throw Error(fmt::format("cannot open a window ({}); run on a desktop{}", cause ? cause : "unknown",
                          offscreen ? "" : ", or draw offscreen"));
}

}  // namespace

bool start_glfw() {
  glfwInitHint(GLFW_COCOA_CHDIR_RESOURCES, GLFW_FALSE);  // In a macOS bundle, GLFW would change the working folder.
  return glfwInit() == GLFW_TRUE;
}

// GLFW is never terminated, as that would destroy any window that the app has made since.
GlfwWindow make_glfw_window(const ViewerOptions& options, glm::ivec2 size) {
  if (!start_glfw()) throw_window_error(options.offscreen);
  glfwDefaultWindowHints();
  glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 4);
  glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 1);
  glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
  glfwWindowHint(GLFW_OPENGL_FORWARD_COMPAT, GLFW_TRUE);
  glfwWindowHint(GLFW_OPENGL_DEBUG_CONTEXT, options.on_gl_message ? GLFW_TRUE : GLFW_FALSE);
  glfwWindowHint(GLFW_SRGB_CAPABLE, GLFW_TRUE);
  glfwWindowHint(GLFW_STENCIL_BITS, 0);
  glfwWindowHint(GLFW_VISIBLE, GLFW_FALSE);
  glfwWindowHint(GLFW_SCALE_TO_MONITOR, GLFW_TRUE);
  GlfwWindow window(glfwCreateWindow(size.x, size.y, options.title.c_str(), nullptr, nullptr), glfwDestroyWindow);
  glfwDefaultWindowHints();  // For the app's next window.
  if (!window) throw_window_error(options.offscreen);
  return window;
}

}  // namespace tw::detail
