// Xlib ends the process when its server goes away, or when a request names a window that no longer exists. Its error
// handlers are global, so ours stay installed for good, and forward to the app's handlers any error that is not about
// one of our windows.
#include <X11/Xlib.h>

#include <algorithm>
#include <atomic>
#include <cstdlib>
#include <list>
#include <mutex>

#include "surface/system/linux.hpp"

// A GLFW that was built for Wayland alone lacks these.
// NOLINTBEGIN(readability-identifier-naming)
extern "C" [[gnu::weak]] Display* glfwGetX11Display();
extern "C" [[gnu::weak]] Window glfwGetX11Window(GLFWwindow* window);
// NOLINTEND(readability-identifier-naming)

namespace tw::detail {
namespace {

class X11Server final : public DisplayServer {
 public:
  X11Server(Display* display, Window window) : display_(display), window_(window) {
    Shared& all = shared();
    std::call_once(all.installed, [&] {
      all.other_errors = XSetErrorHandler(on_error);
      all.other_ends = XSetIOErrorHandler(on_end);
    });
    XSetIOErrorExitHandler(display, after_end, nullptr);
    const std::scoped_lock lock(all.mutex);
    all.watched.push_back(this);
  }
  X11Server(const X11Server&) = delete;
  X11Server& operator=(const X11Server&) = delete;

  ~X11Server() override {
    if (destroyed_ && !has_ended()) XSync(display_, False);  // Receives the errors that are still on their way.
    const std::scoped_lock lock(shared().mutex);
    shared().watched.remove(this);
  }

  bool is_lost() const override { return destroyed_ || has_ended(); }

  void probe() override {
    XWindowAttributes attributes;
    if (!is_lost() && XGetWindowAttributes(display_, window_, &attributes) == 0) destroyed_ = true;
  }

 private:
  struct Shared {
    std::once_flag installed;
    XErrorHandler other_errors = nullptr;
    XIOErrorHandler other_ends = nullptr;
    std::mutex mutex;  // Guards the list, and is never held across a call of Xlib.
    std::list<X11Server*> watched;
  };

  static Shared& shared() {
    static Shared all;
    return all;
  }

  /// When a window is destroyed, so are the driver's resources for it, whose ids we do not know. So any later error on
  /// its display is taken to be about that window.
  static bool is_about_a_lost_window(const XErrorEvent& error) {
    const std::scoped_lock lock(shared().mutex);
    return std::ranges::any_of(shared().watched, [&](X11Server* each) {
      if (each->display_ != error.display) return false;
      const bool is_gone = error.error_code == BadWindow || error.error_code == BadDrawable;
      if (is_gone && error.resourceid == each->window_) each->destroyed_ = true;
      return each->destroyed_.load();
    });
  }

  static int on_error(Display* display, XErrorEvent* error) {
    return is_about_a_lost_window(*error) ? 0 : shared().other_errors(display, error);
  }

  static int on_end(Display* display) {
    {
      const std::scoped_lock lock(shared().mutex);
      if (std::ranges::count(shared().watched, display, &X11Server::display_) > 0) mark_ended();
    }
    return has_ended() ? 0 : shared().other_ends(display);
  }

  static void after_end(Display* display, void* /*data*/) {
    if (!has_ended()) std::exit(1);  // NOLINT(concurrency-mt-unsafe): it is what Xlib does
    XUnlockDisplay(display);         // Xlib has locked it for this thread, which it expects to exit.
  }

  Display* display_;
  Window window_;
  std::atomic<bool> destroyed_{false};
};

}  // namespace

std::unique_ptr<DisplayServer> watch_x11(GLFWwindow* window) {
  Display* display = glfwGetX11Display ? glfwGetX11Display() : nullptr;
  return display ? std::make_unique<X11Server>(display, glfwGetX11Window(window)) : nullptr;
}

}  // namespace tw::detail
