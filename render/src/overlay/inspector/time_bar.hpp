#pragma once

#include "overlay/inspector/link.hpp"

namespace tw::detail {

/// The inspector's controls of time: pause, the timeline, and stepping by ticks and by systems.
class TimeBar {
 public:
  explicit TimeBar(InspectorLink& link) : link_(link) {}

  /// With no loop, the controls do nothing.
  void show(Loop* loop);

  /// Pauses at a tick, unless there is a match.
  void go_to(Loop* loop, std::int64_t tick) const;

  /// Returns the step after which the report's fields were read, or null.
  const TickStep* step_shown() const;

 private:
  void show_ticks(Loop* loop, bool paused);
  void show_steps(Loop* loop);
  void move_by_a_step(Loop* loop, int direction);

  InspectorLink& link_;
  std::optional<StepPlace> step_;
};

}  // namespace tw::detail
