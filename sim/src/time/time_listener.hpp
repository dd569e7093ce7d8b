#pragma once

#include <cstdint>

#include "schedule/step_done.hpp"

namespace tw::detail {

/// Follows a `Timekeeper`, for an inspector. It may read the world, and must not change it.
class TimeListener {
 public:
  virtual ~TimeListener() = default;

  /// A tick is about to be stepped, or corrected by a match. Returns whether `after_step` should be called for that
  /// tick.
  virtual bool begin_tick() = 0;
  virtual void after_step(const StepDone& step) = 0;

  /// A tick of any kind has succeeded. outputs.hpp defines `fresh`.
  virtual void end_tick(bool fresh) = 0;

  /// The timekeeper has finished with a step or a seek, and may be called again.
  virtual void between_ticks() = 0;

  /// The world is about to be given a state that does not follow from the present one.
  virtual void note_jump() = 0;

  /// The states from `tick` on are no longer what they were.
  virtual void note_rewrite(std::int64_t tick) = 0;
};

}  // namespace tw::detail
