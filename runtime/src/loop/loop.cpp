#include <tickwork/runtime/error.hpp>
#include <tickwork/runtime/loop.hpp>

#include "jobs/first_error.hpp"
#include "jobs/team.hpp"
#include "loop/loop_styles.hpp"

namespace tw {
namespace {

using detail::LoopState;

/// Starts the run's clock, calls `body`, and stops the clock however that ends.
void run_timed(LoopState& loop, detail::TickDriver& ticks, detail::FirstError& error,
               detail::FunctionRef<void()> body) {
  loop.ticker.input().stamp_with(&loop.clock);
  loop.started = loop.clock.now();
  error.capture([&] {
    ticks.start(loop.started);
    body();
  });
  loop.stop();
  loop.ticker.input().stamp_with(nullptr);
  loop.requests.set_closed(true);
  if (!error.failed()) error.capture([&] { ticks.run_requests(); });
}

void run_presented(LoopState& loop, detail::TickDriver& ticks, detail::FirstError& error) {
  detail::FrameDriver frames(loop, *loop.presenter);
  {
    const detail::Attachment attachment(*loop.presenter);
    frames.draw_still();
  }
  run_timed(loop, ticks, error, [&] {
    frames.start(loop.started);
    while (!loop.stopping) {
      switch (loop.style.load()) {
        case LoopStyle::threaded:
          run_threaded(loop, ticks, frames);
          break;
        case LoopStyle::single:
          run_single(loop, ticks, frames);
          break;
        case LoopStyle::locked:
          run_locked(loop, ticks, frames);
          break;
      }
    }
  });
  const detail::Attachment attachment(*loop.presenter);
  frames.draw_still();
  frames.show();
}

void run_whole(Loop& owner, LoopState& loop, detail::FirstError& error) {
  detail::TickDriver ticks(loop);
  if (!loop.presenter) {
    run_timed(loop, ticks, error, [&] { run_headless(loop, ticks); });
    return;
  }
  error.capture([&] {
    loop.presenter->begin_run(owner);
    run_presented(loop, ticks, error);
  });
  loop.presenter->end_run();
}

/// Work whose outcome goes to a future. If it is dropped, the future gets an error that says so.
class PromisedWork {
 public:
  explicit PromisedWork(std::function<void()> work) : work_(std::move(work)) {}
  PromisedWork(const PromisedWork&) = delete;
  PromisedWork& operator=(const PromisedWork&) = delete;
  ~PromisedWork() {
    if (work_) promise_.set_exception(std::make_exception_ptr(Error("the run ended before the work could be done")));
  }

  std::future<void> outcome() { return promise_.get_future(); }

  void run() {
    try {
      std::exchange(work_, {})();
      promise_.set_value();
    } catch (...) {
      promise_.set_exception(std::current_exception());
    }
  }

 private:
  std::function<void()> work_;
  std::promise<void> promise_;
};

}  // namespace

Loop::Loop(Ticker& ticker, Presenter& presenter, LoopOptions options)
    : state_(std::make_unique<LoopState>(ticker, &presenter, std::move(options))) {}

Loop::Loop(Ticker& ticker, LoopOptions options)
    : state_(std::make_unique<LoopState>(ticker, nullptr, std::move(options))) {}

Loop::~Loop() = default;

RunReport Loop::run() {
  LoopState& loop = *state_;
  if (loop.started.load() != detail::never) throw Error("a Loop runs once: make another to run again");

  detail::FirstError error;
  loop.requests.set_closed(false);  // An earlier run may have failed before it began.
  error.capture([&] { run_whole(*this, loop, error); });
  loop.requests.set_closed(true);
  loop.requests.take();  // After a failure, this gives an error to the future of any work that was never done.
  error.rethrow();
  return report();
}

RunReport Loop::report() const {
  LoopState& loop = *state_;
  return {loop.ticks,
          loop.frames,
          loop.elapsed(),
          loop.dropped,
          loop.tick_times.summary(),
          loop.frame_times.summary(),
          loop.ticker.network_status()};
}

void Loop::stop() { state_->stop(); }

LoopStatus Loop::status() const {
  LoopState& loop = *state_;
  return {.style = loop.style,
          .blend = loop.blend,
          .frame_rate = loop.frame_cap(),
          .tick_rate = loop.tick_rate,
          .threads = loop.threads,
          .tick_load = loop.tick_load.get(),
          .frame_load = loop.frame_load.get(),
          .time_scale = loop.time_scale,
          .paused = loop.paused,
          .tick = loop.tick,
          .reach = {loop.oldest_tick, loop.newest_tick},
          .ticks = loop.ticks,
          .frames = loop.frames,
          .polls = loop.polls,
          .elapsed = loop.elapsed(),
          .dropped = loop.dropped,
          .tick_ms = loop.tick_times.recent_ms(),
          .frame_ms = loop.frame_times.recent_ms(),
          .network = loop.ticker.network_status(),
          .replay = loop.replay_progress()};
}

Playhead Loop::playhead() const { return state_->playhead(); }

InputQueue& Loop::input() { return state_->ticker.input(); }

void Loop::set_paused(bool paused) {
  state_->paused = paused;
  state_->clock.ring(state_->tick_alarm);
}

void Loop::set_time_scale(double scale) {
  state_->set_time_scale(scale);
  state_->clock.ring(state_->tick_alarm);
}

void Loop::step(std::int64_t ticks) {
  state_->paused = true;
  state_->requests.add_steps(ticks);
  state_->clock.ring(state_->tick_alarm);
}

void Loop::seek(std::int64_t tick) {
  state_->requests.set_seek(tick, false);
  state_->clock.ring(state_->tick_alarm);
}

void Loop::seek_replay(std::int64_t played) {
  state_->requests.set_seek(played, true);
  state_->clock.ring(state_->tick_alarm);
}

void Loop::between_ticks(std::function<void()> work) {
  if (!work) throw Error("between_ticks has no work: give it a function to call");
  state_->requests.add_work(std::move(work));
  state_->clock.ring(state_->tick_alarm);
}

std::future<void> Loop::try_between_ticks(std::function<void()> work) {
  if (!work) throw Error("try_between_ticks has no work: give it a function to call");
  const auto task = std::make_shared<PromisedWork>(std::move(work));
  std::future<void> outcome = task->outcome();
  if (state_->requests.add_work([task] { task->run(); })) state_->clock.ring(state_->tick_alarm);
  return outcome;
}

void Loop::set_style(LoopStyle style) {
  state_->style = style;
  state_->wake_all();
}

void Loop::set_blend(Blend blend) { state_->blend = blend; }
void Loop::set_frame_rate(std::optional<double> rate) { state_->set_frame_rate(rate); }
void Loop::set_tick_load(Load load) { state_->tick_load.set(load); }
void Loop::set_frame_load(Load load) { state_->frame_load.set(load); }

void Loop::set_tick_rate(double rate) {
  tick_length(rate);  // Throws here, and not on the ticking thread, if it is out of range.
  state_->wanted_tick_rate = rate;
  state_->clock.ring(state_->tick_alarm);
}

void Loop::set_threads(int threads) {
  detail::check_thread_count(threads);
  state_->wanted_threads = threads;
  state_->clock.ring(state_->tick_alarm);
}

RunReport run(Ticker& ticker, Presenter& presenter, LoopOptions options) {
  return Loop(ticker, presenter, std::move(options)).run();
}

RunReport run(Ticker& ticker, LoopOptions options) { return Loop(ticker, std::move(options)).run(); }

}  // namespace tw
