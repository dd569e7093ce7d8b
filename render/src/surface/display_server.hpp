#pragma once

#include <memory>

struct GLFWwindow;

namespace tw::detail {

/// What one window needs of the desktop that GLFW does not give. The defaults need nothing, and system/ has the rest.
class DisplayServer {
 public:
  /// For a window that has just been made, and that outlives the result unless it is lost. The main thread.
  static std::unique_ptr<DisplayServer> of(GLFWwindow* window);

  /// Whether the process's connection to its server has broken, after which GLFW is of no more use. Any thread.
  static bool has_ended();

  virtual ~DisplayServer() = default;

  // Any thread. See `Surface` for the last two.
  virtual bool reports_position() const { return true; }
  virtual bool is_lost() const { return false; }
  virtual bool can_sync() const { return true; }

  /// Brings `is_lost` up to date. Any thread.
  virtual void probe() {}

  // The drawing thread, with the window's context current.
  virtual void set_vsync(bool vsync);
  virtual void swap(GLFWwindow* window);
  virtual void lock_context() {}
  virtual void unlock_context() {}

 protected:
  static void mark_ended();
};

}  // namespace tw::detail
