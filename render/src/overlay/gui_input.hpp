#pragma once

#include <array>
#include <variant>
#include <vector>

#include <tickwork/runtime/input_events.hpp>
#include <tickwork/runtime/message.hpp>

namespace tw::detail {

/// The input queue of one ImGui context. ImGui only samples its input, so a click or a key press that is shorter than a
/// frame must be spread over several frames. The drawing thread.
class GuiInput {
 public:
  using Event = std::variant<MouseEvent, ButtonEvent, WheelEvent, TextEvent>;

  /// Sets up the key mapping of the current context.
  static void set_up();

  void push(const Event& event);

  /// Pushes `event` if it says where the cursor is, and returns whether it did.
  bool follow_cursor(Message event);

  bool empty() const { return events_.empty(); }

  /// Gives the current context as many events as one frame can tell apart, at `scale` pixels to a point.
  void feed(float scale);

 private:
  void feed_state(float scale) const;

  static constexpr float nowhere = -1e9F;

  std::vector<Event> events_;
  bool cursor_free_ = false;
  glm::vec2 cursor_{nowhere};  // In pixels.
  std::array<bool, Button::code_count> held_{};
};

}  // namespace tw::detail
