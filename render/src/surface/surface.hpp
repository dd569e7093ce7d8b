#pragma once

#include <memory>
#include <string>

#include <tickwork/render/viewer.hpp>

namespace tw::detail {

/// How large a surface is.
struct SurfaceShape {
  glm::ivec2 pixels{0, 0};  ///< Zero while minimised.
  glm::ivec2 units{0, 0};   ///< The size in the desktop's units, in which the cursor is reported.
  float scale = 1;          ///< Pixels per point.

  bool empty() const { return pixels.x <= 0 || pixels.y <= 0; }
};

/// Receives a surface's input events. It is called on the main thread, inside `Surface::poll`.
class SurfaceListener {
 public:
  virtual ~SurfaceListener() = default;

  virtual void on_button(Button button, bool down) = 0;
  virtual void on_cursor(glm::vec2 units) = 0;
  virtual void on_cursor_crossed(bool entered) = 0;
  virtual void on_window_moved() = 0;  ///< Also called on a resize. The cursor may not have moved with it.
  virtual void on_wheel(glm::vec2 notches) = 0;
  virtual void on_text(char32_t character) = 0;
  virtual void on_axis(const AxisEvent& event) = 0;
  virtual void on_focus_lost() = 0;
  virtual void on_close() = 0;
};

/// An OpenGL context, and its window if it has one. The default implementations suit a surface with no window.
class Surface {
 public:
  using Loader = DrawContext::Function (*)(const char*);

  virtual ~Surface() = default;

  // Any thread.
  virtual bool is_window() const { return false; }
  virtual SurfaceShape shape() const = 0;
  virtual double refresh_rate() const { return 0; }
  virtual Loader loader() const = 0;
  virtual void wake() {}

  /// Whether the window has been destroyed from outside. `make_current` and `poll` then throw `WindowLost`.
  virtual bool is_lost() const { return false; }

  /// Whether `swap` can wait for the monitor just now.
  virtual bool can_sync() const { return false; }

  /// How often the desktop has lost the window's pixels, and asked for them again.
  virtual unsigned exposures() const { return 0; }

  // The drawing thread. `release_current` puts back the context that was current before, which may be the app's.
  virtual void make_current() = 0;
  virtual void release_current() noexcept = 0;
  virtual void set_vsync(bool /*vsync*/) {}
  virtual void swap() {}

  /// The drawing thread holds this lock while it draws or swaps, because the main thread may be polling.
  virtual void lock() {}
  virtual void unlock() {}

  // The main thread.
  virtual std::optional<glm::vec2> cursor() const { return std::nullopt; }  ///< The current position, in units.
  virtual void reveal() {}
  virtual void poll(Duration /*timeout*/, SurfaceListener& /*listener*/) {}
  virtual void set_title(const char* /*title*/) {}
  virtual void set_fullscreen(bool /*fullscreen*/) {}
  virtual void capture_cursor(bool /*capture*/) {}
};

/// Both throw if OpenGL 4.1 core is not available. The window stays hidden until `reveal` is called. The main thread.
std::unique_ptr<Surface> open_window(const ViewerOptions& options);
std::unique_ptr<Surface> open_offscreen(const ViewerOptions& options);

/// Whether there is a display for `open_window`. The main thread.
bool has_display();

}  // namespace tw::detail
