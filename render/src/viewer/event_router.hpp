#pragma once

#include <array>
#include <atomic>
#include <mutex>

#include <tickwork/runtime/loop.hpp>

#include "overlay/gui_claim.hpp"
#include "shared/frame_events.hpp"
#include "surface/gamepads.hpp"
#include "viewer/stage_state.hpp"

namespace tw::detail {

/// Routes input to two places: at once to the simulation, and to an inbox for the next frame. It also handles the
/// shortcuts that concern the window. The main thread, unless a function says otherwise.
class EventRouter final : public SurfaceListener {
 public:
  EventRouter(Surface& surface, WindowRequests& requests, const Shortcuts& shortcuts)
      : surface_(surface), requests_(requests), shortcuts_(shortcuts) {}

  /// Applies the window requests, and handles the surface's events.
  void poll(Loop& loop, Duration timeout);

  /// Appends to `events` what has come since the last call. The drawing thread.
  void take(MessageList& events) { inbox_.take(Duration::max(), events); }

  /// Says which frame is on the screen from now on. The drawing thread.
  void set_shown(std::uint64_t frame) { shown_ = frame; }

  /// Publishes which input the overlay and the menus capture, and how many of their clicks the menus have processed.
  /// The drawing thread.
  void set_claims(const GuiClaim& overlay, InspectorClaim inspector, const GuiClaim& menus,
                  std::uint64_t menu_clicks_seen);

  void on_button(Button button, bool down) override;
  void on_cursor(glm::vec2 units) override;
  void on_cursor_crossed(bool entered) override;
  void on_window_moved() override;
  void on_wheel(glm::vec2 notches) override;
  void on_text(char32_t character) override;
  void on_axis(const AxisEvent& event) override;
  void on_focus_lost() override;
  void on_close() override;

 private:
  template <class Event>
  void broadcast(InputTarget target, const Event& event) {
    if (target == InputTarget::game) loop_->input().post(event);
    inbox_.post(event);
  }

  void apply_window_requests();
  void apply_input_capture();
  void act_on_shortcut(Button button);
  void report_cursor(glm::vec2 motion);
  bool has_mouse_button(InputTarget target) const;
  InputTarget default_target() const { return requests_.input_captured ? InputTarget::stage : InputTarget::game; }
  InputTarget target_of(Button button);
  bool is_inspecting_scene();

  Surface& surface_;
  WindowRequests& requests_;
  Shortcuts shortcuts_;
  Loop* loop_ = nullptr;
  InputQueue inbox_;
  std::atomic<std::uint64_t> shown_{0};

  bool captured_ = false;
  bool input_captured_ = false;
  bool fullscreen_ = false;
  bool inside_ = false;
  bool cursor_free_ = false;               // The last value sent to the inbox.
  glm::vec2 cursor_{0, 0};                 // In pixels.
  glm::vec2 cursor_in_game_{0, 0};         // The last position sent to the simulation.
  std::optional<glm::vec2> cursor_units_;  // Empty when the next position is a jump and not a motion.
  std::array<InputTarget, Button::code_count> press_targets_{};
  std::array<PadState, max_pads> pads_{};  // Only the axes are used.
  Button last_key_;                        // The key that repeated text comes from.
  std::uint64_t menu_clicks_ = 0;
  std::uint64_t overlay_clicks_ = 0;

  std::mutex claims_mutex_;  // Held only to copy or search the four below.
  GuiClaim overlay_;
  InspectorClaim inspector_;
  GuiClaim menus_;
  std::uint64_t menu_clicks_seen_ = 0;
};

}  // namespace tw::detail
