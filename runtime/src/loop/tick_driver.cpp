#include "loop/tick_driver.hpp"

#include <tickwork/runtime/profiler.hpp>

#include <algorithm>
#include <cmath>
#include <utility>

namespace tw::detail {
namespace {

/// How often a ticker that shares its clock gets to poll its network.
constexpr Duration network_period = std::chrono::milliseconds(4);

}  // namespace

TickDriver::TickDriver(LoopState& loop) : loop_(loop), ticker_(loop.ticker), timeline_({}, {}, {}) {
  recent_.reset(ticker_.publish());
  start(loop_.clock.now());
}

void TickDriver::start(Duration now) {
  const GameClock clock{now, ticker_.moment().time, loop_.speed()};
  timeline_ = Timeline(clock, tick_length(ticker_.tick_rate()), loop_.options.catch_up_limit);
  hand_over();
}

Duration TickDriver::prepare(Duration now) {
  poll_pace(now);
  if (handle_finish() || loop_.ticks == loop_.options.ticks) {
    loop_.stop();
    return never;
  }
  apply_settings(now);
  if (run_requests()) {
    poll_pace(now);  // A request may have begun a match, or left one.
    if (shared_pace_) apply_settings(now);
  }
  if (loop_.stopping) return never;

  Duration due = never;
  if (can_move()) due = unpaced() ? now : timeline_.due(next_time());
  if (shared_pace_ && !shared_pace_->ready && due <= now) {
    hold_clock(due, now);
    due = never;
  }
  if (shared_pace_) due = std::min(due, now + network_period);
  const Duration end = loop_.end();
  if (now < end) return std::min(due, end);

  // The tick that falls on the very end still belongs to the run. Each tick's length is rounded up by under 1 ns.
  if (!unpaced() && due >= end && due - end <= Duration(loop_.ticks + 1)) return due;
  loop_.stop();
  return never;
}

void TickDriver::tick() {
  if (unpaced()) {
    tick_now();
    return;
  }
  const Duration now = loop_.clock.now();
  timeline_.begin_tick(next_time(), now);
  loop_.dropped = timeline_.dropped();
  run_tick(timeline_.due(next_time()), now);
}

void TickDriver::tick_for_frame() {
  if (shared_pace_) {
    for (const Duration now = loop_.clock.now(); prepare(now) <= now;) tick();
    return;
  }
  frame_credit_ += std::abs(timeline_.pace().clock.scale);
  for (; frame_credit_ >= 1; --frame_credit_) {
    const bool over = (just_ticked_ && ticker_.finished()) || loop_.ticks == loop_.options.ticks;
    if (can_move() && !over && !loop_.paused) tick_now();  // A breakpoint may have paused it just now.
  }
}

bool TickDriver::run_requests() {
  const std::vector<LoopRequests::Request> requests = loop_.requests.take();
  for (const LoopRequests::Request& request : requests) {
    if (shared_pace_ && !request.work) continue;
    const Moment before = ticker_.moment();
    if (request.work) request.work();
    if (request.seek) seek(*request.seek, request.in_replay, &request == &requests.back());
    step(request.steps);
    if (request.work && ticker_.moment() == before) {
      recent_.renew(ticker_.publish());  // Work that only looked, as a save does, must not jolt the display.
      hand_over();
    } else {
      cut_to_present();
    }
  }
  return !requests.empty();
}

void TickDriver::poll_pace(Duration now) {
  const bool was_shared = std::exchange(shared_pace_, ticker_.poll_pace(now)).has_value();
  const bool has_ended = was_shared && !shared_pace_;
  just_ticked_ = just_ticked_ || has_ended;
  // The ticker may have loaded another machine's state, or gone back to the last confirmed tick.
  if (has_ended || (shared_pace_ && ticker_.moment().tick != recent_.latest()->tick())) cut_to_present();
}

/// After a wait for the network, at most one tick is caught up. The game's clock stands still for the rest of the wait.
void TickDriver::hold_clock(Duration due, Duration now) {
  if (now - due <= next_length()) return;
  timeline_.follow(next_time(), now - next_length());
  hand_over();
}

void TickDriver::apply_settings(Duration now) {
  if (loop_.wanted_tick_rate != 0) ticker_.set_tick_rate(loop_.wanted_tick_rate.exchange(0));
  if (loop_.wanted_threads != -1) ticker_.set_threads(loop_.wanted_threads.exchange(-1));
  loop_.tick_rate.store(ticker_.tick_rate(), std::memory_order_relaxed);
  loop_.threads.store(ticker_.threads(), std::memory_order_relaxed);

  const TickPace& pace = timeline_.pace();
  const double speed = shared_pace_ ? shared_pace_->speed : loop_.speed();
  if (speed == pace.clock.scale) return;
  if (shared_pace_ && pace.clock.scale > 0) {
    timeline_.adjust_speed(speed, now);
  } else {
    // The clock may have run on while ticks could not, so it is set by what can be shown.
    timeline_.steer(speed, recent_.nearest(pace.trailing_by(pace.display_delay, now)), now);
  }
  hand_over();
}

bool TickDriver::can_move() const {
  const double scale = timeline_.pace().clock.scale;
  return (scale > 0 && !is_at_end_of_replay()) || (scale < 0 && ticker_.moment().tick > ticker_.reach().oldest);
}

/// The length of the next snapshot. Going backwards it is not known yet, and the latest snapshot's length is nearly
/// always right.
Duration TickDriver::next_length() const {
  const Duration latest = recent_.latest()->length();
  return timeline_.pace().direction < 0 && latest > Duration{} ? latest : tick_length(ticker_.tick_rate());
}

/// The game time at the far end of the next snapshot.
Duration TickDriver::next_time() const {
  const int direction = timeline_.pace().direction;
  return far_end(*recent_.latest(), direction) + direction * next_length();
}

void TickDriver::tick_now() {
  const Duration now = loop_.clock.now();
  timeline_.follow(next_time(), now);
  timeline_.begin_tick(next_time(), now);
  run_tick(now, now);
}

void TickDriver::run_tick(Duration due, Duration now) {
  Zone zone("tick", ZoneKind::tick);
  const Duration length = next_length();
  const int direction = timeline_.pace().direction;
  const std::int64_t next = ticker_.moment().tick + direction;
  if (direction > 0) {
    tick_forwards(due);
  } else {
    ticker_.seek(next);
  }
  loop_.simulate_load(loop_.tick_load);
  {
    TICKWORK_ZONE("publish");
    recent_.add(ticker_.publish());
  }
  zone.set_number(recent_.latest()->tick());

  const Duration finished = loop_.clock.now();
  timeline_.end_tick(length, finished);
  loop_.tick_times.add(finished - now);
  ++loop_.ticks;
  if (ticker_.moment().tick == next) {
    hand_over();
  } else {
    cut_to_present();  // A replay has reached a point at which the recorded run jumped.
  }
}

void TickDriver::tick_forwards(Duration due) {
  input_.clear();
  ticker_.input().take(due, input_);
  ticker_.tick(input_);
  just_ticked_ = true;
}

void TickDriver::seek(std::int64_t target, bool in_replay, bool may_be_cancelled) {
  if (in_replay) {
    ticker_.seek_replay(target, [&] { return may_be_cancelled && loop_.requests.seek_is_needless(loop_.stopping); });
  } else {
    ticker_.seek(std::clamp(target, ticker_.reach().oldest, ticker_.reach().newest));
  }
}

bool TickDriver::is_at_end_of_replay() const {
  const std::optional<ReplayProgress> progress = ticker_.replay_progress();
  return progress && progress->at_end();
}

/// Steps through the ticker's history before it runs new ticks, so that stepping back and forth does not discard the
/// future.
void TickDriver::step(std::int64_t steps) {
  if (steps == 0) return;
  const std::int64_t start = ticker_.moment().tick;
  const std::int64_t known = std::clamp(steps, ticker_.reach().oldest - start, ticker_.reach().newest - start);
  ticker_.seek(start + known);
  for (std::int64_t left = steps - known; left > 0 && loop_.ticks != loop_.options.ticks && !is_at_end_of_replay();
       --left) {
    tick_forwards(never);
    ++loop_.ticks;
    if (ticker_.finished() || loop_.stopping) return;
  }
}

/// Whether the run is to end because the last tick asked for that.
bool TickDriver::handle_finish() {
  if (!std::exchange(just_ticked_, false) || !ticker_.finished()) return false;
  if (!loop_.options.pause_when_finished) return true;
  loop_.paused = true;
  apply_settings(loop_.clock.now());
  cut_to_present();
  return false;
}

void TickDriver::cut_to_present() {
  recent_.reset(ticker_.publish());
  timeline_.jump(ticker_.moment().time, loop_.clock.now());
  hand_over();
}

void TickDriver::hand_over() {
  recent_.pace = timeline_.pace();
  loop_.handover.back() = recent_;
  loop_.handover.publish();
  loop_.handover.back() = {};  // Lets go of old snapshots now, so that the next tick can reuse them.
  const auto [earliest, latest] = recent_.span();
  loop_.set_progress({recent_.pace, recent_.latest()->time(), earliest, latest, shared_pace_.has_value()});

  const TickRange reach = ticker_.reach();
  loop_.tick.store(ticker_.moment().tick, std::memory_order_relaxed);
  loop_.oldest_tick.store(reach.oldest, std::memory_order_relaxed);
  loop_.newest_tick.store(reach.newest, std::memory_order_relaxed);
  loop_.set_replay_progress(ticker_.replay_progress());
}

}  // namespace tw::detail
