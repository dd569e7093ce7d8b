#include "loop/tick_driver.hpp"

namespace tw::detail {

TickDriver::TickDriver(LoopState& loop) : loop_(loop), timeline_({}, {}, {}) {
  recent_.add(loop_.ticker.publish());
  start(loop_.clock.now());
}

void TickDriver::start(Duration now) {
  timeline_ = Timeline(now, loop_.ticker.moment().time, loop_.options.catch_up_limit);
  hand_over();
}

Duration TickDriver::prepare(Duration now) {
  apply_settings();
  if ((loop_.ticks > 0 && loop_.ticker.finished()) || loop_.ticks == loop_.options.ticks) {
    loop_.stop();
    return never;
  }

  const Duration due = loop_.options.unpaced ? now : timeline_.due(next_time());
  const Duration end = loop_.end();
  if (now < end) return std::min(due, end);

  // The tick that falls on the very end still belongs to the run. Each tick's length is rounded up by under 1 ns.
  if (!loop_.options.unpaced && due >= end && due - end <= Duration(loop_.ticks + 1)) return due;
  loop_.stop();
  return never;
}

void TickDriver::tick() {
  if (loop_.options.unpaced) {
    tick_now();
    return;
  }
  const Duration now = loop_.clock.now();
  timeline_.begin_tick(next_time(), now);
  loop_.dropped = timeline_.dropped();
  run_tick(timeline_.due(next_time()), now);
}

void TickDriver::tick_now() {
  const Duration now = loop_.clock.now();
  timeline_.follow(next_time(), now);
  timeline_.begin_tick(next_time(), now);
  run_tick(now, now);
}

void TickDriver::apply_settings() {
  Ticker& ticker = loop_.ticker;
  if (loop_.wanted_tick_rate != 0) ticker.set_tick_rate(loop_.wanted_tick_rate.exchange(0));
  if (loop_.wanted_threads != -1) ticker.set_threads(loop_.wanted_threads.exchange(-1));
  loop_.tick_rate.store(ticker.tick_rate(), std::memory_order_relaxed);
  loop_.threads.store(ticker.threads(), std::memory_order_relaxed);
}

Duration TickDriver::next_time() const { return loop_.ticker.moment().time + tick_length(loop_.ticker.tick_rate()); }

void TickDriver::run_tick(Duration due, Duration now) {
  const Duration length = tick_length(loop_.ticker.tick_rate());
  input_.clear();
  loop_.ticker.input().take(due, input_);
  loop_.ticker.tick(input_);
  loop_.bear(loop_.tick_load);
  recent_.add(loop_.ticker.publish());

  const Duration finished = loop_.clock.now();
  timeline_.end_tick(length, finished);
  hand_over();
  loop_.tick_times.add(finished - now);
  ++loop_.ticks;
}

void TickDriver::hand_over() {
  recent_.pace = timeline_.pace();
  loop_.handover.back() = recent_;
  loop_.handover.publish();
  loop_.handover.back() = {};  // Lets go of old snapshots now, so that the next tick can reuse them.
}

}  // namespace tw::detail
