#pragma once

#include <memory>

#include <tickwork/render/viewer.hpp>

struct GLFWwindow;

namespace tw::detail {

using GlfwWindow = std::unique_ptr<GLFWwindow, void (*)(GLFWwindow*)>;

/// Starts GLFW unless it has been started, and returns whether it runs. The main thread.
bool start_glfw();

/// Creates a hidden window with an OpenGL 4.1 core context, or throws. The main thread.
GlfwWindow make_glfw_window(const ViewerOptions& options, glm::ivec2 size);

}  // namespace tw::detail
