// A GLFW window. The main thread owns it, and leaves its size and rate where the drawing thread can read them.
#include <GLFW/glfw3.h>
#include <fmt/format.h>

#include <algorithm>
#include <atomic>
#include <mutex>
#include <span>

#include <tickwork/runtime/error.hpp>

#include "surface/gamepads.hpp"
#include "surface/surface.hpp"

namespace tw::detail {
namespace {

/// Keeps GLFW initialised, which it is once for the whole process.
class GlfwUse {
 public:
  GlfwUse() : ready_(glfwInit() == GLFW_TRUE) { ++users(); }
  GlfwUse(const GlfwUse&) = delete;
  GlfwUse& operator=(const GlfwUse&) = delete;
  ~GlfwUse() {
    if (--users() == 0) glfwTerminate();
  }

  bool ready() const { return ready_; }

 private:
  static int& users() {
    static int count = 0;
    return count;
  }

  bool ready_;
};

[[noreturn]] void throw_window_error() {
  const char* cause = nullptr;
  if (glfwGetError(&cause) == GLFW_VERSION_UNAVAILABLE) {
    throw Error("OpenGL 4.1 is needed, and the driver is older; update it");
  }
  throw Error(fmt::format("cannot open a window ({}); run on a desktop, or draw offscreen", cause ? cause : "unknown"));
}

class Window final : public Surface {
 public:
  explicit Window(const ViewerOptions& options) {
    if (!glfw_.ready()) throw_window_error();
    glfwDefaultWindowHints();
    glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 4);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 1);
    glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
    glfwWindowHint(GLFW_OPENGL_FORWARD_COMPAT, GLFW_TRUE);
    glfwWindowHint(GLFW_OPENGL_DEBUG_CONTEXT, options.on_gl_message ? GLFW_TRUE : GLFW_FALSE);
    glfwWindowHint(GLFW_SRGB_CAPABLE, GLFW_TRUE);
    glfwWindowHint(GLFW_STENCIL_BITS, 0);
    glfwWindowHint(GLFW_VISIBLE, GLFW_FALSE);
    // It starts small, so that a size past OpenGL's limit is refused before the display server sees it.
    window_.reset(glfwCreateWindow(1, 1, options.title.c_str(), nullptr, nullptr));
    if (!window_) throw_window_error();
    listen();
    windowed_size_ = options.size;
    shape_ = {options.size, options.size, 1};
  }

  bool is_window() const override { return true; }
  Loader loader() const override { return glfwGetProcAddress; }
  void wake() override { glfwPostEmptyEvent(); }
  double refresh_rate() const override { return refresh_rate_; }
  unsigned exposures() const override { return exposures_; }

  SurfaceShape shape() const override {
    const std::scoped_lock lock(mutex_);
    return shape_;
  }

  void make_current() override { glfwMakeContextCurrent(window_.get()); }
  void release_current() noexcept override { glfwMakeContextCurrent(nullptr); }
  void set_vsync(bool vsync) override { glfwSwapInterval(vsync ? 1 : 0); }
  void swap() override { glfwSwapBuffers(window_.get()); }

  void reveal() override {
    if (glfwGetWindowAttrib(window_.get(), GLFW_VISIBLE) == GLFW_TRUE) return;
    glfwSetWindowSize(window_.get(), windowed_size_.x, windowed_size_.y);
    glfwShowWindow(window_.get());
    measure();
  }

  void poll(Duration patience, SurfaceListener& listener) override {
    constexpr Duration pad_period = std::chrono::milliseconds(4);  // A gamepad does not wake GLFW.
    if (gamepads_.any_connected()) patience = std::min(patience, pad_period);
    listener_ = &listener;
    if (patience > Duration::zero()) {
      glfwWaitEventsTimeout(to_seconds(patience));
    } else {
      glfwPollEvents();
    }
    gamepads_.poll(focused_, listener);
    listener_ = nullptr;
    if (glfwWindowShouldClose(window_.get()) == GLFW_TRUE) {
      glfwSetWindowShouldClose(window_.get(), GLFW_FALSE);  // The viewer may run again.
      listener.on_close();
    }
  }

  void set_title(const char* title) override { glfwSetWindowTitle(window_.get(), title); }

  void set_fullscreen(bool fullscreen) override {
    GLFWwindow* window = window_.get();
    if (!fullscreen) {
      glfwSetWindowMonitor(window, nullptr, windowed_at_.x, windowed_at_.y, windowed_size_.x, windowed_size_.y, 0);
    } else if (GLFWmonitor* target = monitor()) {
      glfwGetWindowPos(window, &windowed_at_.x, &windowed_at_.y);
      glfwGetWindowSize(window, &windowed_size_.x, &windowed_size_.y);
      const GLFWvidmode mode = *glfwGetVideoMode(target);
      glfwSetWindowMonitor(window, target, 0, 0, mode.width, mode.height, mode.refreshRate);
    }
  }

  void capture_cursor(bool capture) override {
    glfwSetInputMode(window_.get(), GLFW_CURSOR, capture ? GLFW_CURSOR_DISABLED : GLFW_CURSOR_NORMAL);
    if (glfwRawMouseMotionSupported() == GLFW_TRUE) {
      glfwSetInputMode(window_.get(), GLFW_RAW_MOUSE_MOTION, capture ? GLFW_TRUE : GLFW_FALSE);
    }
  }

 private:
  static Window& of(GLFWwindow* window) { return *static_cast<Window*>(glfwGetWindowUserPointer(window)); }

  /// GLFW also calls back outside `poll`, and when another window polls. Nobody listens then.
  template <auto Function, class... Args>
  static void tell(GLFWwindow* window, Args... args) {
    if (SurfaceListener* listener = of(window).listener_) (listener->*Function)(args...);
  }

  void listen() {
    GLFWwindow* window = window_.get();
    glfwSetWindowUserPointer(window, this);
    glfwSetKeyCallback(window, [](GLFWwindow* from, int key, int /*scancode*/, int action, int /*modifiers*/) {
      if (key == GLFW_KEY_UNKNOWN || action == GLFW_REPEAT) return;
      tell<&SurfaceListener::on_button>(from, static_cast<Key>(key), action == GLFW_PRESS);
    });
    glfwSetMouseButtonCallback(window, [](GLFWwindow* from, int button, int action, int /*modifiers*/) {
      if (button > static_cast<int>(MouseButton::forward)) return;
      tell<&SurfaceListener::on_button>(from, static_cast<MouseButton>(button), action == GLFW_PRESS);
    });
    glfwSetCursorPosCallback(
        window, [](GLFWwindow* from, double x, double y) { tell<&SurfaceListener::on_cursor>(from, glm::vec2(x, y)); });
    glfwSetScrollCallback(
        window, [](GLFWwindow* from, double x, double y) { tell<&SurfaceListener::on_wheel>(from, glm::vec2(x, y)); });
    glfwSetCharCallback(window, [](GLFWwindow* from, unsigned code) { tell<&SurfaceListener::on_text>(from, code); });
    glfwSetWindowFocusCallback(window, [](GLFWwindow* from, int focused) {
      of(from).focused_ = focused == GLFW_TRUE;
      if (focused == GLFW_FALSE) tell<&SurfaceListener::on_focus_lost>(from);
    });
    glfwSetWindowRefreshCallback(window, [](GLFWwindow* from) { ++of(from).exposures_; });
    glfwSetFramebufferSizeCallback(window, [](GLFWwindow* from, int, int) { of(from).measure(); });
    glfwSetWindowSizeCallback(window, [](GLFWwindow* from, int, int) { of(from).measure(); });
    glfwSetWindowPosCallback(window, [](GLFWwindow* from, int, int) { of(from).measure(); });
    glfwSetWindowIconifyCallback(window, [](GLFWwindow* from, int) { of(from).measure(); });
    glfwSetWindowContentScaleCallback(window, [](GLFWwindow* from, float, float) { of(from).measure(); });
  }

  /// The monitor under the middle of the window, or else the primary one. Null if there is none.
  GLFWmonitor* monitor() const {
    glm::ivec2 middle{0, 0};
    glfwGetWindowPos(window_.get(), &middle.x, &middle.y);
    middle += shape().units / 2;
    int count = 0;
    GLFWmonitor** monitors = glfwGetMonitors(&count);
    for (GLFWmonitor* candidate : std::span(monitors, count)) {
      glm::ivec2 corner{0, 0};
      glfwGetMonitorPos(candidate, &corner.x, &corner.y);
      const GLFWvidmode* mode = glfwGetVideoMode(candidate);
      const glm::ivec2 at = middle - corner;
      if (mode && at.x >= 0 && at.y >= 0 && at.x < mode->width && at.y < mode->height) return candidate;
    }
    return glfwGetPrimaryMonitor();
  }

  void measure() {
    SurfaceShape now;
    glfwGetWindowSize(window_.get(), &now.units.x, &now.units.y);
    glfwGetWindowContentScale(window_.get(), &now.scale, nullptr);
    // A minimised window counts as empty, because a swap there may block until it is restored.
    if (glfwGetWindowAttrib(window_.get(), GLFW_ICONIFIED) == GLFW_FALSE) {
      glfwGetFramebufferSize(window_.get(), &now.pixels.x, &now.pixels.y);
    }
    {
      const std::scoped_lock lock(mutex_);
      shape_ = now;
    }
    GLFWmonitor* current = monitor();
    const GLFWvidmode* mode = current ? glfwGetVideoMode(current) : nullptr;
    refresh_rate_ = mode ? std::max(mode->refreshRate, 0) : 0;
  }

  GlfwUse glfw_;
  std::unique_ptr<GLFWwindow, void (*)(GLFWwindow*)> window_{nullptr, glfwDestroyWindow};
  Gamepads gamepads_;
  SurfaceListener* listener_ = nullptr;
  bool focused_ = true;
  glm::ivec2 windowed_at_{0, 0};
  glm::ivec2 windowed_size_{0, 0};

  mutable std::mutex mutex_;  // Held only to copy `shape_`.
  SurfaceShape shape_;
  std::atomic<int> refresh_rate_{0};
  std::atomic<unsigned> exposures_{0};
};

}  // namespace

std::unique_ptr<Surface> open_window(const ViewerOptions& options) { return std::make_unique<Window>(options); }

bool has_display() { return GlfwUse().ready(); }

}  // namespace tw::detail
