// Where there is no EGL, a window that is never shown holds the context. Frames are drawn into a framebuffer of
// our own, so its size does not matter.
#include <GLFW/glfw3.h>
#include <fmt/format.h>

#include <mutex>

#include <tickwork/runtime/error.hpp>

#include "surface/glfw_window.hpp"
#include "surface/surface.hpp"

namespace tw::detail {
namespace {

/// GLFW keeps one list of windows, and offscreen viewers may come and go on several threads.
std::mutex glfw_windows;

class HiddenWindow final : public Surface {
 public:
  explicit HiddenWindow(const ViewerOptions& options) : size_(options.size) {
    const std::scoped_lock lock(glfw_windows);
    window_ = make_glfw_window(options, {1, 1});
  }
  HiddenWindow(const HiddenWindow&) = delete;
  HiddenWindow& operator=(const HiddenWindow&) = delete;

  ~HiddenWindow() override {
    const std::scoped_lock lock(glfw_windows);
    window_.reset();
  }

  SurfaceShape shape() const override { return {size_, size_, 1}; }
  Loader loader() const override { return glfwGetProcAddress; }

  void make_current() override {
    GLFWwindow* const previous = glfwGetCurrentContext();
    glfwMakeContextCurrent(window_.get());
    if (glfwGetCurrentContext() != window_.get()) {
      glfwMakeContextCurrent(previous);
      throw Error("the viewer's OpenGL context is in use; draw from one thread at a time");
    }
    previous_ = previous;
  }

  void release_current() noexcept override { glfwMakeContextCurrent(previous_); }

 private:
  GlfwWindow window_{nullptr, glfwDestroyWindow};
  GLFWwindow* previous_ = nullptr;
  glm::ivec2 size_;
};

}  // namespace

std::unique_ptr<Surface> open_offscreen(const ViewerOptions& options) {
  if (options.device.value_or(0) != 0) {
    throw Error(fmt::format("there is no device {}: without EGL the system chooses, so name none", *options.device));
  }
  return std::make_unique<HiddenWindow>(options);
}

}  // namespace tw::detail
