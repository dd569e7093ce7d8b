#pragma once

#include <atomic>
#include <mutex>
#include <random>

#include <tickwork/runtime/loop.hpp>
#include <tickwork/runtime/triple_buffer.hpp>

#include "loop/loop_requests.hpp"
#include "loop/recent_ticks.hpp"
#include "loop/timing_log.hpp"

namespace tw::detail {

/// A `Load` that any thread may change. Only the thread that runs the load may call `sample`.
class LiveLoad {
 public:
  void set(Load load);
  Load get() const { return {min_, max_}; }
  Duration sample();

 private:
  std::atomic<Duration> min_{};
  std::atomic<Duration> max_{};
  std::minstd_rand random_;
};

/// Everything that a loop's threads share. Each atomic is independent, and none guards other memory.
class LoopState {
 public:
  /// The value of `frame_rate` that means "use the monitor's rate".
  static constexpr double no_frame_rate = -1;

  LoopState(Ticker& ticking, Presenter* presenting, LoopOptions given);

  void set_frame_rate(std::optional<double> rate);
  std::optional<double> frame_cap() const;

  void set_time_scale(double scale);

  /// How fast game time should run now.
  double speed() const { return paused ? 0 : time_scale.load(); }

  void stop();

  /// Makes every thread look at the settings again.
  void wake_all();

  void sleep_until(Duration deadline, Alarm& alarm);

  /// Keeps the calling thread busy for a random time within `load`, but not past the end of the run.
  void simulate_load(LiveLoad& load);

  /// The wall time since the run began. It stops growing once the run is stopped.
  Duration elapsed();

  /// The ticking thread publishes this after each tick, so that any thread can compute the playhead.
  struct Progress {
    TickPace pace;
    Duration newest{};    ///< The game time of the last tick to be run or undone.
    Duration earliest{};  ///< The span that frames can show.
    Duration latest{};
    bool shared = false;  ///< Whether the clock is a match's.
  };
  void set_progress(const Progress& progress);
  Playhead playhead();

  void set_replay_progress(std::optional<ReplayProgress> progress) {
    replay_played = progress ? progress->played : 0;
    replay_length = progress ? progress->length : -1;
  }

  std::optional<ReplayProgress> replay_progress() const {
    const ReplayProgress progress{replay_played, replay_length};
    return progress.length < 0 ? std::nullopt : std::optional(progress);
  }

  /// When `LoopOptions::duration` is up.
  Duration end() const { return options.duration ? started.load() + *options.duration : never; }

 private:
  Clock system_clock_;
  std::mutex progress_mutex_;  // Held only to copy or read the two below.
  Progress progress_;
  std::optional<Playhead> last_playhead_;

 public:
  Ticker& ticker;
  Presenter* const presenter;
  const LoopOptions options;
  Clock& clock;
  TripleBuffer<RecentTicks> handover;
  Alarm tick_alarm;
  Alarm frame_alarm;
  Alarm stop_alarm;  // Rung when the run stops, and never reset.

  // Settings, for any thread to change.
  std::atomic<LoopStyle> style;
  std::atomic<Blend> blend;
  std::atomic<double> frame_rate{no_frame_rate};
  std::atomic<double> wanted_tick_rate{0};  // Zero once the ticking thread has taken it.
  std::atomic<int> wanted_threads{-1};      // -1 once the ticking thread has taken it.
  std::atomic<double> time_scale{1};
  std::atomic<bool> paused;
  LoopRequests requests;
  LiveLoad tick_load;
  LiveLoad frame_load;
  std::atomic<bool> stopping{false};

  // Progress, for any thread to read.
  std::atomic<Duration> started{never};
  std::atomic<Duration> stopped{never};
  std::atomic<Duration> dropped{};
  std::atomic<double> tick_rate;
  std::atomic<int> threads;
  std::atomic<std::int64_t> tick;
  std::atomic<std::int64_t> oldest_tick;
  std::atomic<std::int64_t> newest_tick;
  std::atomic<std::int64_t> replay_played{0};
  std::atomic<std::int64_t> replay_length{-1};  // Negative with no open replay.
  std::atomic<std::int64_t> ticks{0};
  std::atomic<std::int64_t> frames{0};
  std::atomic<std::int64_t> polls{0};
  TimingLog tick_times;
  TimingLog frame_times;
};

}  // namespace tw::detail
