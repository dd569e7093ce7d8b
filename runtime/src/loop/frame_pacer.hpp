#pragma once

#include <optional>

#include <tickwork/runtime/time.hpp>

namespace tw::detail {

/// Removes the jitter from frame timestamps without drifting from them: a phase-locked loop.
class TimestampSmoother {
 public:
  Duration smooth(Duration stamp);

 private:
  Duration last_{};
  Duration period_{};
  int samples_ = 0;  // Since the lock was last lost.
};

struct FrameLimits {
  std::optional<double> cap;  ///< As `LoopOptions::frame_rate`.
  double refresh_rate = 0;    ///< Zero if unknown.
  bool vsync = false;

  bool operator==(const FrameLimits&) const = default;
};

/// Decides when each frame begins and which moment it stands for. It reads no clock: the caller passes the time in.
///
/// Where vsync works it sets the pace, as a limiter beside it would drift against the monitor. Where frames come
/// faster than the monitor could show them, the driver is ignoring vsync and the limiter takes over.
class FramePacer {
 public:
  explicit FramePacer(Duration start) : target_(start), began_(start), deadline_(start) {}

  /// When the next frame should begin.
  Duration deadline() const { return deadline_; }

  /// Begins a frame, and returns the moment that it is paced to.
  Duration begin_frame(Duration now);

  /// Ends the frame, and schedules the next. `swapped` says whether buffers were swapped, so that vsync could wait.
  void end_frame(Duration now, const FrameLimits& limits, bool swapped);

 private:
  Duration limiter_period(Duration frame_time, bool swapped);

  FrameLimits limits_;
  TimestampSmoother smoother_;
  Duration target_;
  Duration began_;
  Duration deadline_;
  bool limited_ = true;
  bool overran_ = false;
  Duration lead_on_monitor_{};
  bool vsync_ignored_ = false;
};

}  // namespace tw::detail
