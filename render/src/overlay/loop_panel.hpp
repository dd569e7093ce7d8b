#pragma once

#include <tickwork/render/panel.hpp>
#include <tickwork/runtime/detail/system.hpp>

#include "shared/rate_meter.hpp"

namespace tw::detail {

/// The fraction of the picture that was redrawn, summed over a number of frames.
struct Redrawn {
  double sum = 0;
  std::int64_t frames = 0;

  double mean() const { return frames > 0 ? sum / static_cast<double>(frames) : 0; }
};

/// What the overlay shows of the viewer, and the settings that it changes.
struct DisplayInfo {
  const Frame& frame;
  std::size_t objects_drawn;
  Redrawn redrawn;  ///< Since the run began.
  bool& vsync;
  bool& outline_damage;
};

/// The overlay's statistics and controls for a loop. The drawing thread.
class LoopPanel {
 public:
  /// Samples the loop's latest statistics. They stay visible after the run.
  void observe(const Loop& loop, Redrawn redrawn);

  /// Lays out the panel in the current ImGui window. With no loop, the controls do nothing.
  void show(Panel& panel, Loop* loop, const DisplayInfo& info);

 private:
  void show_stats(const DisplayInfo& info) const;
  void show_rates(Panel& panel, Loop* loop, const DisplayInfo& info);
  void show_style(Panel& panel, Loop* loop) const;

  LoopStatus status_;
  RateMeter meter_;
  Duration cpu_before_ = os::processor_time();
  Duration elapsed_before_{};
  double cores_used_ = 0;
  Redrawn redrawn_before_;
  Redrawn redrawn_lately_;
  Blend blend_when_on_ = Blend::steady;
};

}  // namespace tw::detail
