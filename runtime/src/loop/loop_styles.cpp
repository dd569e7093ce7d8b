#include "loop/loop_styles.hpp"

#include <optional>
#include <thread>

#include <tickwork/runtime/detail/system.hpp>

#include "jobs/first_error.hpp"
#include "jobs/worker_priority.hpp"

namespace tw::detail {
namespace {

/// The longest that events go unpolled while the main thread has nothing else to do.
constexpr Duration max_poll_interval = std::chrono::milliseconds(100);

bool runs_as(const LoopState& loop, LoopStyle style) { return !loop.stopping && loop.style == style; }

void poll(LoopState& loop, Duration timeout) {
  if (!loop.presenter->has_events()) return;
  loop.presenter->poll(timeout);
  ++loop.polls;
}

/// Threads wake a little late, so the last fortieth of the wait, up to a limit, is spent spinning.
void wait_for_tick(LoopState& loop, Duration now, Duration due, FunctionRef<bool()> running) {
  const Duration spin = std::min<Duration>((due - now) / 40, std::chrono::microseconds(250));
  loop.sleep_until(due - spin, loop.tick_alarm);
  if (!running()) return;  // The sleep has consumed the ring that would have cut the spin short.
  if (const Duration left = due - loop.clock.now(); left <= spin) loop.clock.work_for(left, loop.tick_alarm);
}

void tick_while(LoopState& loop, TickDriver& ticks, FunctionRef<bool()> running) {
  while (running()) {
    const Duration now = loop.clock.now();
    if (const Duration due = ticks.prepare(now); due <= now) {
      ticks.tick();
    } else {
      wait_for_tick(loop, now, due, running);
    }
  }
}

void draw_while(LoopState& loop, FrameDriver& frames, FunctionRef<bool()> running) {
  const Attachment attachment(*loop.presenter);
  while (running()) {
    if (frames.deadline() <= loop.clock.now()) {
      frames.frame(loop.blend);
    } else {
      loop.sleep_until(frames.deadline(), loop.frame_alarm);
    }
  }
}

}  // namespace

void run_headless(LoopState& loop, TickDriver& ticks) {
  tick_while(loop, ticks, [&] { return !loop.stopping; });
}

void run_threaded(LoopState& loop, TickDriver& ticks, FrameDriver& frames) {
  std::optional<LowWorkerPriority> low_priority;
  if (loop.options.lower_worker_priority) low_priority.emplace();
  FirstError error;
  // Once one thread leaves, all must, even if the style has been changed back by the time that the others look.
  std::atomic<bool> over{false};
  const auto running = [&] { return !over && runs_as(loop, LoopStyle::threaded); };
  const auto run_guarded = [&](const auto& work) {
    error.capture(work);
    over = true;
    if (error.failed()) loop.stop();
    loop.wake_all();
  };
  {
    std::jthread ticking;
    std::jthread drawing;
    error.capture([&] {
      ticking = std::jthread([&] {
        os::set_thread_name("tw simulation");
        os::use_precise_timers();
        run_guarded([&] { tick_while(loop, ticks, running); });
      });
      drawing = std::jthread([&] {
        os::set_thread_name("tw render");
        os::use_precise_timers();
        run_guarded([&] { draw_while(loop, frames, running); });
      });
    });
    if (error.failed() || loop.presenter->has_events()) {
      run_guarded([&] {
        while (!error.failed() && running()) poll(loop, max_poll_interval);
      });
    }
  }
  error.rethrow();
}

void run_single(LoopState& loop, TickDriver& ticks, FrameDriver& frames) {
  const Attachment attachment(*loop.presenter);
  Duration frame_cost{};
  Duration ticking_since = loop.clock.now();
  while (runs_as(loop, LoopStyle::single)) {
    const Duration now = loop.clock.now();
    const Duration due = ticks.prepare(now);
    // When both are due, catching up comes first, but for no longer than a frame takes: neither may starve the other.
    const bool frame_due = frames.deadline() <= now && !loop.stopping;
    if (due <= now && !(frame_due && now - ticking_since > frame_cost)) {
      ticks.tick();
    } else if (frame_due) {
      poll(loop, {});
      frames.frame(loop.blend);
      ticking_since = loop.clock.now();
      frame_cost = ticking_since - now;
    } else {
      loop.sleep_until(std::min({due, frames.deadline(), now + max_poll_interval}), loop.tick_alarm);
      poll(loop, {});
      ticking_since = loop.clock.now();
    }
  }
}

void run_locked(LoopState& loop, TickDriver& ticks, FrameDriver& frames) {
  const Attachment attachment(*loop.presenter);
  while (runs_as(loop, LoopStyle::locked)) {
    poll(loop, {});
    const Duration now = loop.clock.now();
    ticks.prepare(now);
    if (now >= loop.end()) loop.stop();
    if (loop.stopping) return;
    if ((loop.options.unpaced && loop.speed() > 0) || frames.deadline() <= now) {
      frames.frame(Blend::off, [&] { ticks.tick_for_frame(); });
    } else {
      loop.sleep_until(std::min({frames.deadline(), loop.end(), now + max_poll_interval}), loop.tick_alarm);
    }
  }
}

}  // namespace tw::detail
