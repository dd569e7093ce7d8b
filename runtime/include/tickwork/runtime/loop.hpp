// Runs a Ticker and a Presenter, each at its own rate:
//
//   tw::run(sim, viewer);                      // until the window closes
//   tw::run(sim, {.ticks = 600});              // with no display
//
//   tw::Loop loop(sim, viewer);                // to steer or stop it from another thread
//   const tw::RunReport report = loop.run();
#pragma once

#include <array>
#include <functional>
#include <future>
#include <memory>
#include <optional>

#include <tickwork/runtime/clock.hpp>
#include <tickwork/runtime/presenter.hpp>
#include <tickwork/runtime/ticker.hpp>

namespace tw {

/// The largest magnitude of a time scale, forwards or backwards.
inline constexpr double max_time_scale = 8;

/// How a loop spreads events, ticks and frames over threads.
enum class LoopStyle {
  threaded,  ///< Events, ticks and frames each have a thread, and none waits for another.
  single,    ///< One thread alternates between fixed ticks and blended frames.
  locked,    ///< One thread, one tick a frame and no blending, so game speed follows the frame rate.
};

/// Which moment a frame shows, and so which ticks it blends (interpolates) between.
enum class Blend {
  steady,  ///< Blends the two ticks around a clock that runs a little behind the game, for even motion.
  newest,  ///< Blends the newest two ticks, for the least delay. It judders if ticks vary in cost.
  off,     ///< Shows the newest tick as it is.
};

/// Artificial busy time in each tick or frame, uniformly random from `min` to `max`. It changes no state, and is for
/// trying out the loops.
struct Load {
  Duration min{};
  Duration max{};
};

/// The settings that a `Loop` starts with.
struct LoopOptions {
  LoopStyle style = LoopStyle::threaded;
  Blend blend = Blend::steady;
  std::optional<double> frame_rate{};  ///< A cap in hertz, or 0 for none. Unset: the monitor's rate, else 60.
  bool unpaced = false;                ///< Run ticks back to back; frames show the newest.
  double time_scale = 1;               ///< As `Loop::set_time_scale`.
  bool paused = false;
  bool pause_when_finished = false;  ///< When the ticker asks for the run to end, pause instead.
  /// Ticks that are late by less than this are caught up. Beyond it, the lost time is dropped and the game slows.
  Duration catch_up_limit = std::chrono::milliseconds(250);
  std::optional<std::int64_t> ticks{};  ///< Stop after this many ticks.
  std::optional<Duration> duration{};   ///< Stop after this much wall time.
  Load tick_load{};
  Load frame_load{};
  std::function<void(const Frame&)> on_frame{};  ///< Called after each frame, on the drawing thread.
  Clock* clock = nullptr;                        ///< Null means the system's clock. It must outlive the loop.
  /// While a threaded loop has a presenter, oneTBB's workers run 10 nice levels down, so that ticks cannot starve the
  /// display. Linux lets only a privileged process raise them again: turn this off if they have other urgent work.
  bool lower_worker_priority = true;
};

/// The distribution of some durations. The percentiles are accurate to 2%.
struct Timing {
  Duration p50{};
  Duration p99{};
  Duration max{};
};

/// The totals of a finished run.
struct RunReport {
  std::int64_t ticks = 0;   ///< Ticks that were run or, under a negative time scale, undone.
  std::int64_t frames = 0;  ///< Includes frames that found nothing to redraw.
  Duration elapsed{};       ///< Wall time, excluding set-up and shutdown.
  Duration dropped{};       ///< Wall time that the game did not catch up.
  Timing tick_time;         ///< The time of a tick, including publishing.
  Timing frame_time;        ///< The time of `Presenter::draw`, in frames that drew.
  std::optional<NetworkStatus> network{};
};

/// A running loop's settings and counters. Each field is recent, but they are not all read at the same instant.
struct LoopStatus {
  static constexpr std::size_t samples = 128;

  LoopStyle style{};
  Blend blend{};
  std::optional<double> frame_rate;
  double tick_rate = 0;
  int threads = 0;
  Load tick_load;
  Load frame_load;
  double time_scale = 1;
  bool paused = false;

  std::int64_t tick = 0;  ///< The ticker's current tick.
  TickRange reach;        ///< Where `Loop::seek` can go.
  std::int64_t ticks = 0;
  std::int64_t frames = 0;
  std::int64_t polls = 0;  ///< Iterations of the event loop.
  Duration elapsed{};
  Duration dropped{};
  std::array<float, samples> tick_ms{};  ///< The latest durations, oldest first.
  std::array<float, samples> frame_ms{};
  std::optional<NetworkStatus> network{};
  std::optional<ReplayProgress> replay{};  ///< Set while a recording is open for a timeline.
};

/// Where a run is in game time. It is for code, such as sound, that must keep in step with the picture but cannot wait
/// for a frame.
struct Playhead {
  Duration time{};  ///< The game time that a frame begun now would show, to within a fraction of a tick.
  /// The time scale, or 0 while paused, at the start of history, at the end of an open replay and outside the run. In a
  /// match it is 1, although the actual pace varies slightly.
  double speed = 0;
  std::uint64_t jumps = 0;  ///< Counts the seeks, steps, loads and changes of direction.
};

namespace detail {
class LoopState;
}

/// One run of a ticker, with or without a presenter. Both must outlive the loop. Any thread may call any function
/// except `run`. A setting takes effect between ticks or frames, and an invalid one throws to its caller.
class Loop {
 public:
  Loop(Ticker& ticker, Presenter& presenter, LoopOptions options = {});
  explicit Loop(Ticker& ticker, LoopOptions options = {});
  ~Loop();

  /// Runs until a limit is reached, the ticker finishes or `stop` is called. An exception on any thread stops all of
  /// them and is thrown from here. Call it once, and from the main thread if there is a window.
  RunReport run();

  /// The report that `run` returns, for use when `run` has thrown instead. Call it once the run is over.
  RunReport report() const;

  /// Ends the run, even one that has yet to begin.
  void stop();

  /// The current settings and counters.
  LoopStatus status() const;

  /// The current position and speed in game time.
  Playhead playhead() const;

  /// The ticker's input queue.
  InputQueue& input();

  /// Stops game time where it is, even between two ticks. Frames go on, and input waits for the next tick.
  void set_paused(bool paused);

  /// Sets the seconds of game time per second of wall time, from -8 to 8. It changes when ticks run, and never what
  /// they compute. Below zero the game runs backwards, as far as the ticker's `reach`.
  void set_time_scale(double scale);

  /// Pauses, moves forwards or backwards by that many ticks, and shows the resulting tick.
  void step(std::int64_t ticks = 1);

  /// Goes to `tick`, or as near as the ticker can reach.
  void seek(std::int64_t tick);

  /// Goes to a place on the timeline of `LoopStatus::replay`. A later seek, or `stop`, cancels one that is still in
  /// progress, unless steps or work were asked for in between.
  void seek_replay(std::int64_t played);

  /// Has the ticking thread call `work` between two ticks, even while paused. This is the way to save or load during a
  /// run. An exception from `work` ends the run. Work that is still waiting when the run ends is done then.
  void between_ticks(std::function<void()> work);

  /// As `between_ticks`, but what `work` throws goes to the future and the run goes on, as a menu's Load button needs.
  /// Poll the future: in a loop style with one thread, a callback that waited for it would never return. After the
  /// run, `work` is not called and the future holds an error.
  [[nodiscard]] std::future<void> try_between_ticks(std::function<void()> work);

  /// Each of these changes a setting during the run. See `LoopOptions`, `Ticker::set_tick_rate` and
  /// `Ticker::set_threads`.
  void set_style(LoopStyle style);
  void set_blend(Blend blend);
  void set_frame_rate(std::optional<double> rate);
  void set_tick_rate(double rate);
  void set_threads(int threads);
  void set_tick_load(Load load);
  void set_frame_load(Load load);

 private:
  std::unique_ptr<detail::LoopState> state_;
};

/// Makes a `Loop` and runs it.
RunReport run(Ticker& ticker, Presenter& presenter, LoopOptions options = {});
RunReport run(Ticker& ticker, LoopOptions options = {});

}  // namespace tw
