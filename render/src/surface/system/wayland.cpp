// A Wayland compositor sends no frame callbacks to a hidden window. EGL's own vsync would wait for one for ever or, in
// later versions of GLFW, drop the frame. So the swap interval is always 0, and we wait for the callback ourselves,
// with a timeout.
#include <GLFW/glfw3.h>
#include <poll.h>
#include <wayland-client.h>

#include <atomic>
#include <chrono>

#include "surface/system/linux.hpp"

// A GLFW that was built for X11 alone lacks these.
// NOLINTBEGIN(readability-identifier-naming)
extern "C" [[gnu::weak]] wl_display* glfwGetWaylandDisplay();
extern "C" [[gnu::weak]] wl_surface* glfwGetWaylandWindow(GLFWwindow* window);
// NOLINTEND(readability-identifier-naming)

namespace tw::detail {
namespace {

class WaylandServer final : public DisplayServer {
 public:
  // Frame callbacks arrive on a queue of their own, so that the main thread never dispatches one.
  WaylandServer(wl_display* display, wl_surface* surface)
      : display_(display),
        queue_(wl_display_create_queue(display)),
        surface_(static_cast<wl_surface*>(wl_proxy_create_wrapper(surface))) {
    wl_proxy_set_queue(reinterpret_cast<wl_proxy*>(surface_), queue_);
  }
  WaylandServer(const WaylandServer&) = delete;
  WaylandServer& operator=(const WaylandServer&) = delete;

  ~WaylandServer() override {
    if (awaited_) wl_callback_destroy(awaited_);
    wl_proxy_wrapper_destroy(surface_);
    wl_event_queue_destroy(queue_);
  }

  bool reports_position() const override { return false; }
  bool is_lost() const override { return has_ended(); }
  bool can_sync() const override { return !hidden_; }

  void probe() override {
    pollfd connection{wl_display_get_fd(display_), 0, 0};
    if (wl_display_get_error(display_) != 0 || ::poll(&connection, 1, 0) > 0) mark_ended();
  }

  void set_vsync(bool vsync) override {
    vsync_ = vsync;
    glfwSwapInterval(0);
  }

  void swap(GLFWwindow* window) override {
    const bool waits = vsync_ && !hidden_;
    await_request(waits ? max_wait : std::chrono::milliseconds(0));
    hidden_ = awaited_ != nullptr && (waits || hidden_);
    if (!awaited_) {
      static constexpr wl_callback_listener listener{on_frame_wanted};
      awaited_ = wl_surface_frame(surface_);
      wl_callback_add_listener(awaited_, &listener, this);
    }
    glfwSwapBuffers(window);
  }

 private:
  /// Longer than any monitor's refresh period, and short enough that a single-threaded loop can catch up.
  static constexpr std::chrono::milliseconds max_wait{100};

  static void on_frame_wanted(void* self, wl_callback* callback, std::uint32_t /*time*/) {
    wl_callback_destroy(callback);
    static_cast<WaylandServer*>(self)->awaited_ = nullptr;
  }

  void await_request(std::chrono::milliseconds longest) {
    const auto deadline = std::chrono::steady_clock::now() + longest;
    while (wl_display_dispatch_queue_pending(display_, queue_) >= 0 && awaited_) {
      if (wl_display_prepare_read_queue(display_, queue_) != 0) continue;
      wl_display_flush(display_);
      const auto left = std::chrono::ceil<std::chrono::milliseconds>(deadline - std::chrono::steady_clock::now());
      pollfd connection{wl_display_get_fd(display_), POLLIN, 0};
      if (::poll(&connection, 1, static_cast<int>(std::max<std::int64_t>(left.count(), 0))) <= 0) {
        wl_display_cancel_read(display_);
        return;
      }
      wl_display_read_events(display_);
    }
  }

  wl_display* display_;
  wl_event_queue* queue_;
  wl_surface* surface_;
  wl_callback* awaited_ = nullptr;
  bool vsync_ = false;
  std::atomic<bool> hidden_{false};
};

}  // namespace

std::unique_ptr<DisplayServer> watch_wayland(GLFWwindow* window) {
  wl_display* display = glfwGetWaylandDisplay ? glfwGetWaylandDisplay() : nullptr;
  return display ? std::make_unique<WaylandServer>(display, glfwGetWaylandWindow(window)) : nullptr;
}

}  // namespace tw::detail
