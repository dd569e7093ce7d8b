#include "loop/loop_state.hpp"

#include <fmt/format.h>
#include <algorithm>
#include <cmath>

#include <tickwork/runtime/error.hpp>
#include <tickwork/runtime/profiler.hpp>

namespace tw::detail {

void LiveLoad::set(Load load) {
  if (load.min < Duration{} || load.max < load.min) {
    throw Error(fmt::format("a load of {} to {} ms is no range: use 0 <= min <= max", to_seconds(load.min) * 1000,
                            to_seconds(load.max) * 1000));
  }
  min_ = load.min;
  max_ = load.max;
}

Duration LiveLoad::sample() {
  const Load load = get();  // Half of a change may show, so the ends can be in either order.
  if (load.min == load.max) return load.min;
  return load.min + scaled(load.max - load.min, std::uniform_real_distribution()(random_));
}

LoopState::LoopState(Ticker& ticking, Presenter* presenting, LoopOptions given)
    : ticker(ticking),
      presenter(presenting),
      options(std::move(given)),
      clock(options.clock ? *options.clock : system_clock_),
      style(options.style),
      blend(options.blend),
      paused(options.paused),
      tick_rate(ticker.tick_rate()),
      threads(ticker.threads()),
      tick(ticker.moment().tick),
      oldest_tick(ticker.reach().oldest),
      newest_tick(ticker.reach().newest) {
  set_replay_progress(ticker.replay_progress());
  constexpr Duration century = std::chrono::years(100);
  if (options.ticks.value_or(0) < 0) throw Error("a run cannot last a negative number of ticks");
  if (const Duration duration = options.duration.value_or(Duration{}); duration < Duration{} || duration > century) {
    throw Error("a run must last from 0 seconds to 100 years: leave the duration unset for no limit");
  }
  if (options.catch_up_limit < Duration{}) throw Error("the catch-up limit cannot be negative");
  progress_.newest = ticker.moment().time;
  set_frame_rate(options.frame_rate);
  set_time_scale(options.time_scale);
  tick_load.set(options.tick_load);
  frame_load.set(options.frame_load);
}

void LoopState::set_frame_rate(std::optional<double> rate) {
  if (rate && *rate != 0) tick_length(*rate);  // Throws if it is out of range.
  frame_rate = rate.value_or(no_frame_rate);
}

std::optional<double> LoopState::frame_cap() const {
  const double rate = frame_rate;
  return rate == no_frame_rate ? std::nullopt : std::optional(rate);
}

void LoopState::set_time_scale(double scale) {
  if (std::isnan(scale) || std::abs(scale) > max_time_scale) {
    throw Error(fmt::format("a time scale of {0} is out of range: use -{1} to {1}", scale, max_time_scale));
  }
  // Snap a scale near zero to zero, so that deadlines do not overflow. Steps of 0.1 do not sum to exactly zero.
  time_scale = std::abs(scale) < 1e-6 ? 0 : scale;
}

void LoopState::stop() {
  Duration running = never;
  stopped.compare_exchange_strong(running, clock.now());
  stopping = true;
  clock.ring(stop_alarm);
  wake_all();
}

void LoopState::wake_all() {
  clock.ring(tick_alarm);
  clock.ring(frame_alarm);
  if (presenter) presenter->wake();
}

void LoopState::sleep_until(Duration deadline, Alarm& alarm) {
  const Zone zone("sleep", ZoneKind::wait);
  clock.sleep_until(deadline, alarm);
}

void LoopState::simulate_load(LiveLoad& load) {
  const Duration duration = load.sample();
  if (duration <= Duration{}) return;
  TICKWORK_ZONE("artificial load");
  clock.work_for(std::min(duration, end() - clock.now()), stop_alarm);
}

void LoopState::set_progress(const Progress& progress) {
  const std::scoped_lock lock(progress_mutex_);
  progress_ = progress;
}

Playhead LoopState::playhead() {
  const Duration now = clock.now();
  const std::scoped_lock lock(progress_mutex_);
  const auto& [pace, newest, earliest, latest, shared] = progress_;
  if (started.load() == never || stopping) return {newest, 0, pace.cuts};

  const Duration trailing = pace.trailing_by(blend == Blend::steady ? pace.display_delay : pace.length, now);
  const bool shows_newest = blend == Blend::off || style == LoopStyle::locked || options.unpaced;
  Duration time = shows_newest ? newest : std::clamp(trailing, earliest, latest);
  // The display delay changes from tick to tick. Like the picture, the playhead never moves backwards because of that.
  if (last_playhead_ && last_playhead_->jumps == pace.cuts &&
      pace.direction * (time - last_playhead_->time) < Duration{})
    time = last_playhead_->time;
  const bool stands_at_an_end = pace.direction < 0 ? tick <= oldest_tick : replay_played == replay_length;
  const double speed = shared ? 1 : pace.clock.scale;
  return last_playhead_.emplace(Playhead{time, stands_at_an_end ? 0 : speed, pace.cuts});
}

Duration LoopState::elapsed() {
  const Duration until = std::min(stopped.load(), clock.now());
  return until - std::min(started.load(), until);
}

}  // namespace tw::detail
