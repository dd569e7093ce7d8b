#pragma once

#include <memory>

struct GLFWwindow;

namespace tw::detail {

/// What one window needs of X11 or Wayland that GLFW does not give. The defaults need nothing.
class DisplayServer {
 public:
  /// For a window that has just been made, and that outlives the result unless it is lost. The main thread.
  static std::unique_ptr<DisplayServer> of(GLFWwindow* window);

  /// Whether the process's connection to its server has broken, after which GLFW is of no more use. Any thread.
  static bool has_ended();

  virtual ~DisplayServer() = default;

  // Any thread. See `Surface` for the last two.
  virtual bool tells_position() const { return true; }
  virtual bool is_lost() const { return false; }
  virtual bool can_sync() const { return true; }

  /// Brings `is_lost` up to date. Any thread.
  virtual void probe() {}

  // The drawing thread, with the window's context current.
  virtual void set_vsync(bool vsync);
  virtual void swap(GLFWwindow* window);

 protected:
  static void note_end();
};

/// Each gives null if GLFW is not running on that server.
std::unique_ptr<DisplayServer> watch_x11(GLFWwindow* window);
std::unique_ptr<DisplayServer> watch_wayland(GLFWwindow* window);

}  // namespace tw::detail
