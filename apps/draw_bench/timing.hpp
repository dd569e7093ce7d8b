// Frames are timed offscreen, at 1024x768, and last until GL has finished them. A benchmark that compares two ways
// takes turns between them, so that noise falls on both alike.
#pragma once

#include <benchmark/benchmark.h>

#include <tickwork/render.hpp>
#include <tickwork/runtime/clock.hpp>

namespace draw_bench {

/// Returns `options` for an offscreen viewer whose `draw` returns only when OpenGL has finished.
inline tw::ViewerOptions timed(tw::ViewerOptions options) {
  options.offscreen = true;
  options.frames_in_flight = 1;
  return options;
}

/// Publishes the ticks of a scene that runs at 60 Hz, each as one frame.
class FrameSource {
 public:
  /// Starts the next tick, and returns its moment.
  tw::Moment advance() { return moment_ = {moment_.tick + 1, moment_.time + tw::tick_length(60)}; }

  /// Publishes `columns` as the tick's one batch, and returns a frame `alpha` of the way to it from the tick before.
  tw::Frame publish(float alpha, const auto&... columns) {
    builder_.add(columns...);
    return {.snapshot = builder_.finish(moment_), .alpha = alpha, .target = moment_.time};
  }

 private:
  tw::SnapshotBuilder builder_;
  tw::Moment moment_;
};

inline double seconds_to_draw(tw::Presenter& viewer, const tw::Frame& frame) {
  tw::Clock clock;
  viewer.attach();
  const tw::Duration start = clock.now();
  viewer.draw(frame);
  const tw::Duration end = clock.now();
  viewer.detach();
  return tw::to_seconds(end - start);
}

inline auto drawing_with(tw::Viewer& viewer) {
  return [&viewer](const tw::Frame& frame) { return seconds_to_draw(viewer, frame); };
}

/// Gives each of `scene.next_frame()` to `ours` and to `other`, which return the seconds that they took. Reports the
/// time of `ours`, and returns the mean times of both.
std::pair<double, double> time_interleaved(benchmark::State& state, auto& scene, auto ours, auto other) {
  constexpr int warm_up_frames = 3;  // Drivers compile shaders on first use.
  for (int i = 0; i < warm_up_frames; ++i) {
    const tw::Frame frame = scene.next_frame();
    ours(frame);
    other(frame);
  }
  double our_total = 0;
  double other_total = 0;
  bool ours_first = false;  // The order alternates, because whichever runs second finds the snapshot in the cache.
  for ([[maybe_unused]] const auto iteration : state) {
    const tw::Frame frame = scene.next_frame();
    ours_first = !ours_first;
    if (!ours_first) other_total += other(frame);
    const double seconds = ours(frame);
    if (ours_first) other_total += other(frame);
    state.SetIterationTime(seconds);
    our_total += seconds;
  }
  const auto frames = static_cast<double>(state.iterations());
  return {our_total / frames, other_total / frames};
}

inline void in_milliseconds(benchmark::internal::Benchmark* bench) {
  bench->UseManualTime()->Unit(benchmark::kMillisecond);
}

}  // namespace draw_bench
