// A GLFW window. The main thread owns it, and leaves its size and rate where the drawing thread can read them.
#include <GLFW/glfw3.h>

#include <algorithm>
#include <atomic>
#include <mutex>

#include <tickwork/runtime/error.hpp>

#include "surface/display_server.hpp"
#include "surface/gamepads.hpp"
#include "surface/glfw_window.hpp"
#include "surface/monitors.hpp"
#include "surface/surface.hpp"

namespace tw::detail {
namespace {

class Window final : public Surface {
 public:
  explicit Window(const ViewerOptions& options) {
    if (DisplayServer::has_ended()) throw WindowLost("cannot open a window, as the display server has ended");
    // The initial size is clamped, so that a size past OpenGL's limit is refused before the display server sees it.
    window_ = make_glfw_window(options, glm::min(options.size, 4096));
    add_gamepad_mappings();
    server_ = DisplayServer::of(window_.get());
    install_callbacks();
    windowed_size_ = options.size;
    shape_ = {options.size, options.size, 1};
  }
  Window(const Window&) = delete;
  Window& operator=(const Window&) = delete;

  ~Window() override {
    server_->probe();
    if (!is_lost()) return;
    glfwSetWindowUserPointer(window_.get(), nullptr);
    std::ignore = window_.release();  // Destroying it would send requests to a window or server that is gone.
  }

  bool is_window() const override { return true; }
  bool is_lost() const override { return server_->is_lost(); }
  bool can_sync() const override { return server_->can_sync(); }
  Loader loader() const override { return glfwGetProcAddress; }
  void wake() override { glfwPostEmptyEvent(); }
  double refresh_rate() const override { return refresh_rate_; }
  unsigned exposures() const override { return exposures_; }

  SurfaceShape shape() const override {
    const std::scoped_lock lock(mutex_);
    return shape_;
  }

  void make_current() override {
    server_->probe();
    throw_if_lost();
    previous_ = glfwGetCurrentContext();
    glfwMakeContextCurrent(window_.get());
  }

  void release_current() noexcept override { glfwMakeContextCurrent(previous_); }
  void lock() override { server_->lock_context(); }
  void unlock() override { server_->unlock_context(); }
  void set_vsync(bool vsync) override { server_->set_vsync(vsync); }
  void swap() override { server_->swap(window_.get()); }

  std::optional<glm::vec2> cursor() const override {
    glm::dvec2 units(0);
    if (!is_lost()) glfwGetCursorPos(window_.get(), &units.x, &units.y);
    return is_lost() ? std::nullopt : std::optional<glm::vec2>(units);
  }

  void reveal() override {
    throw_if_lost();
    if (std::exchange(revealed_, true)) return;
    // Where the desktop counts in pixels, as X11 and Windows do, a window has to be made larger to keep its points.
    const SurfaceShape unshown = measure_shape();
    const float units_per_point =
        unshown.scale * static_cast<float>(unshown.units.x) / static_cast<float>(std::max(unshown.pixels.x, 1));
    windowed_size_ = window_size_for(windowed_size_, units_per_point, work_area());
    glfwSetWindowSize(window_.get(), windowed_size_.x, windowed_size_.y);
    glfwShowWindow(window_.get());
    measure();
  }

  void poll(Duration timeout, SurfaceListener& listener) override {
    constexpr Duration pad_period = std::chrono::milliseconds(4);  // A gamepad does not wake GLFW.
    if (gamepads_.any_connected()) timeout = std::min(timeout, pad_period);
    throw_if_lost();
    listener_ = &listener;
    if (timeout > Duration::zero()) {
      glfwWaitEventsTimeout(to_seconds(timeout));
    } else {
      glfwPollEvents();
    }
    gamepads_.poll(focused_, listener);
    listener_ = nullptr;
    const bool closing = glfwWindowShouldClose(window_.get()) == GLFW_TRUE;
    if (const double now = glfwGetTime(); closing || std::abs(now - probed_at_) > seconds_between_probes) {
      probed_at_ = now;
      server_->probe();
    }
    throw_if_lost();
    if (closing) {
      glfwSetWindowShouldClose(window_.get(), GLFW_FALSE);  // The viewer may run again.
      listener.on_close();
    }
  }

  void set_title(const char* title) override { glfwSetWindowTitle(window_.get(), title); }

  // If the window's monitor is unknown, the window is maximised instead, and the desktop picks the monitor.
  void set_fullscreen(bool fullscreen) override {
    GLFWwindow* window = window_.get();
    if (!fullscreen && glfwGetWindowMonitor(window)) {
      glfwSetWindowMonitor(window, nullptr, windowed_at_.x, windowed_at_.y, windowed_size_.x, windowed_size_.y, 0);
    } else if (!fullscreen) {
      glfwRestoreWindow(window);
    } else if (const std::optional<Monitor> target = monitor_under(list_monitors(), middle())) {
      if (server_->reports_position()) glfwGetWindowPos(window, &windowed_at_.x, &windowed_at_.y);
      glfwGetWindowSize(window, &windowed_size_.x, &windowed_size_.y);
      glfwSetWindowMonitor(window, target->handle, 0, 0, target->area.size.x, target->area.size.y,
                           target->refresh_rate);
    } else {
      glfwMaximizeWindow(window);
    }
  }

  void capture_cursor(bool capture) override {
    glfwSetInputMode(window_.get(), GLFW_CURSOR, capture ? GLFW_CURSOR_DISABLED : GLFW_CURSOR_NORMAL);
    if (glfwRawMouseMotionSupported() == GLFW_TRUE) {
      glfwSetInputMode(window_.get(), GLFW_RAW_MOUSE_MOTION, capture ? GLFW_TRUE : GLFW_FALSE);
    }
  }

 private:
  /// No event reports that a window was destroyed from outside, so we poll for it.
  static constexpr double seconds_between_probes = 0.25;

  /// Returns null for a lost window that GLFW still holds.
  static Window* of(GLFWwindow* window) { return static_cast<Window*>(glfwGetWindowUserPointer(window)); }

  /// GLFW also calls back outside `poll`, and when another window polls. Nobody listens then.
  template <auto Function, class... Args>
  static void notify(GLFWwindow* window, Args... args) {
    if (const Window* self = of(window); self && self->listener_) (self->listener_->*Function)(args...);
  }

  template <class... Args>
  static void measure_again(GLFWwindow* window, Args... /*changes*/) {
    if (Window* self = of(window); self && !self->is_lost()) self->measure();
    notify<&SurfaceListener::on_window_moved>(window);
  }

  void throw_if_lost() const {
    if (is_lost()) throw WindowLost("the window was destroyed from outside, or its display server has ended");
  }

  void install_callbacks() {
    GLFWwindow* window = window_.get();
    glfwSetWindowUserPointer(window, this);
    glfwSetKeyCallback(window, [](GLFWwindow* from, int key, int /*scancode*/, int action, int /*modifiers*/) {
      if (key == GLFW_KEY_UNKNOWN || action == GLFW_REPEAT) return;
      notify<&SurfaceListener::on_button>(from, static_cast<Key>(key), action == GLFW_PRESS);
    });
    glfwSetMouseButtonCallback(window, [](GLFWwindow* from, int button, int action, int /*modifiers*/) {
      if (button > static_cast<int>(MouseButton::forward)) return;
      notify<&SurfaceListener::on_button>(from, static_cast<MouseButton>(button), action == GLFW_PRESS);
    });
    glfwSetCursorPosCallback(window, [](GLFWwindow* from, double x, double y) {
      notify<&SurfaceListener::on_cursor>(from, glm::vec2(x, y));
    });
    glfwSetCursorEnterCallback(window, [](GLFWwindow* from, int entered) {
      notify<&SurfaceListener::on_cursor_crossed>(from, entered == GLFW_TRUE);
    });
    glfwSetScrollCallback(window, [](GLFWwindow* from, double x, double y) {
      notify<&SurfaceListener::on_wheel>(from, glm::vec2(x, y));
    });
    glfwSetCharCallback(window, [](GLFWwindow* from, unsigned code) { notify<&SurfaceListener::on_text>(from, code); });
    glfwSetWindowFocusCallback(window, [](GLFWwindow* from, int focused) {
      if (of(from)) of(from)->focused_ = focused == GLFW_TRUE;
      if (focused == GLFW_FALSE) notify<&SurfaceListener::on_focus_lost>(from);
    });
    glfwSetWindowRefreshCallback(window, [](GLFWwindow* from) {
      if (of(from)) ++of(from)->exposures_;
    });
    glfwSetFramebufferSizeCallback(window, measure_again);
    glfwSetWindowSizeCallback(window, measure_again);
    glfwSetWindowPosCallback(window, measure_again);
    glfwSetWindowIconifyCallback(window, measure_again);
    glfwSetWindowContentScaleCallback(window, measure_again);
  }

  /// The middle of the window on the desktop, if the display server reports positions.
  std::optional<glm::ivec2> middle() const {
    if (!server_->reports_position()) return std::nullopt;
    glm::ivec2 corner{0, 0};
    glfwGetWindowPos(window_.get(), &corner.x, &corner.y);
    return corner + shape().units / 2;
  }

  SurfaceShape measure_shape() const {
    SurfaceShape now;
    glfwGetWindowSize(window_.get(), &now.units.x, &now.units.y);
    glfwGetWindowContentScale(window_.get(), &now.scale, nullptr);
    // A minimised window counts as empty, because a swap there may block until it is restored.
    if (glfwGetWindowAttrib(window_.get(), GLFW_ICONIFIED) == GLFW_FALSE) {
      glfwGetFramebufferSize(window_.get(), &now.pixels.x, &now.pixels.y);
    }
    return now;
  }

  void measure() {
    const SurfaceShape now = measure_shape();
    if (is_lost()) return;  // GLFW's queries have failed silently.
    {
      const std::scoped_lock lock(mutex_);
      shape_ = now;
    }
    refresh_rate_ = refresh_rate_at(list_monitors(), middle());
  }

  GlfwWindow window_{nullptr, glfwDestroyWindow};
  std::unique_ptr<DisplayServer> server_;
  GLFWwindow* previous_ = nullptr;  // Used only by the drawing thread.
  bool revealed_ = false;
  double probed_at_ = 0;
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

bool has_display() {
  if (DisplayServer::has_ended()) return false;
  const GLFWerrorfun apps_callback = glfwSetErrorCallback(nullptr);  // A failure here is not an error of the app's.
  const bool in_use = glfwGetTimerFrequency() != 0;
  const bool works = in_use || start_glfw();
  if (!in_use) glfwTerminate();
  glfwGetError(nullptr);
  glfwSetErrorCallback(apps_callback);
  return works;
}

}  // namespace tw::detail
