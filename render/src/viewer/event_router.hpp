#pragma once

#include <atomic>
#include <bitset>
#include <mutex>
#include <vector>

#include <tickwork/runtime/loop.hpp>

#include "scene/optics.hpp"
#include "viewer/stage_state.hpp"

namespace tw::detail {

// What the drawing thread hears of, besides ButtonEvent, MouseEvent and WheelEvent.

/// A mouse button went down on the scene. Its `ButtonEvent` follows.
struct ScenePress {
  MouseButton button = MouseButton::left;
  glm::ivec2 pixel{0, 0};
  std::uint64_t shown = 0;  ///< Which frame was on the screen.
  bool aimed = false;       ///< Whether the cursor was captured, so that `pixel` is the middle of the picture.
};

/// The mouse did something on the overlay, of which nobody else hears.
struct OverlayButton {
  MouseButton button = MouseButton::left;
  bool down = false;
};
struct OverlayWheel {
  glm::vec2 turn{0, 0};
};

/// Sends what the user does on its two ways: at once to the simulation, and to an inbox for the next frame. It also
/// acts on the keys that concern the window. The main thread, unless a function says otherwise.
class EventRouter final : public SurfaceListener {
 public:
  EventRouter(Surface& surface, WindowWishes& wishes) : surface_(surface), wishes_(wishes) {}

  /// Carries out the wishes, and handles the surface's events.
  void poll(Loop& loop, Duration patience);

  /// Appends to `events` what has come since the last call. The drawing thread.
  void take(MessageList& events) { inbox_.take(Duration::max(), events); }

  /// Says which frame is on the screen from now on. The drawing thread.
  void set_shown(std::uint64_t frame) { shown_ = frame; }

  /// Says which parts of the picture the overlay covers. The drawing thread.
  void set_overlay(std::span<const Rect> rects);

  void on_button(Button button, bool down) override;
  void on_cursor(glm::vec2 units) override;
  void on_wheel(glm::vec2 turn) override;
  void on_text(char32_t character) override;
  void on_axis(const AxisEvent& event) override;
  void on_focus_lost() override;
  void on_close() override;

 private:
  template <class Event>
  void broadcast(const Event& event) {
    loop_->input().post(event);
    inbox_.post(event);
  }

  void grant_wishes();
  bool overlay_takes(MouseButton button, bool down);
  bool over_overlay();

  Surface& surface_;
  WindowWishes& wishes_;
  Loop* loop_ = nullptr;
  InputQueue inbox_;
  std::atomic<std::uint64_t> shown_{0};

  bool captured_ = false;
  bool fullscreen_ = false;
  glm::vec2 cursor_{0, 0};                 // In pixels.
  std::optional<glm::vec2> cursor_units_;  // None when the next position is a jump and not a motion.
  std::bitset<Button::code_count> held_;
  std::bitset<Button::code_count> held_on_overlay_;

  std::mutex overlay_mutex_;  // Held only to copy or search the rectangles.
  std::vector<Rect> overlay_;
};

}  // namespace tw::detail
