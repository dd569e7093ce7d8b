#pragma once

#include <memory>

struct GLFWwindow;

namespace tw::detail {

/// What a window needs from the desktop beyond what GLFW offers. The defaults use GLFW alone, and system/ overrides
/// them for each platform.
class DisplayServer {
 public:
  /// Call this on the main thread, for a window that has just been created. Unless it is lost, the window must outlive
  /// the result.
  static std::unique_ptr<DisplayServer> of(GLFWwindow* window);

  /// Whether the process's connection to its server has broken, after which GLFW is of no more use. Any thread.
  static bool has_ended();

  virtual ~DisplayServer() = default;

  // Any thread. `Surface` describes `is_lost` and `can_sync`.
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
