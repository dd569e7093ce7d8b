#include "loop/frame_driver.hpp"

#include <tickwork/runtime/detail/zone.hpp>

namespace tw::detail {
namespace {

/// Marks the calling thread as drawing a ticker's frame, for as long as it lives.
class DrawingScope {
 public:
  explicit DrawingScope(Ticker& ticker) : thread_(ports_of(ticker)->drawing_thread) {
    thread_.store(std::this_thread::get_id(), std::memory_order_relaxed);
  }
  DrawingScope(const DrawingScope&) = delete;
  DrawingScope& operator=(const DrawingScope&) = delete;
  ~DrawingScope() { thread_.store({}, std::memory_order_relaxed); }

 private:
  std::atomic<std::thread::id>& thread_;
};

}  // namespace

void FrameDriver::draw_still() {
  loop_.handover.update();
  const Duration elapsed = loop_.elapsed();
  draw({.snapshot = loop_.handover.front().latest(), .number = loop_.frames, .began = elapsed, .target = elapsed});
}

void FrameDriver::show() {
  if (!std::exchange(needs_show_, false)) return;
  const Zone zone("swap", ZoneKind::wait);
  presenter_.show();
}

void FrameDriver::frame(Blend blend, FunctionRef<void()> first) {
  const Duration target = pacer_.begin_frame(loop_.clock.now());
  first();
  const Duration began = loop_.clock.now();
  const Frame frame = compose(loop_.options.unpaced ? Blend::off : blend, target, began);
  {
    Zone zone("frame", ZoneKind::frame);
    zone.set_number(frame.snapshot->tick());
    const bool drew = draw(frame);
    loop_.simulate_load(loop_.frame_load);
    if (drew) loop_.frame_times.add(loop_.clock.now() - began);
  }

  const bool swaps = needs_show_;
  show();
  ++loop_.frames;
  if (loop_.options.on_frame) loop_.options.on_frame(frame);
  pacer_.end_frame(loop_.clock.now(), {loop_.frame_cap(), presenter_.refresh_rate(), presenter_.vsync()}, swaps);
}

Frame FrameDriver::compose(Blend blend, Duration target, Duration now) {
  loop_.handover.update();
  const RecentTicks& ticks = loop_.handover.front();
  const Duration shown = display_clock_.advance(ticks, blend, target);
  const SnapshotRef& snapshot = ticks.spanning(shown);
  const double to_go = snapshot->length() > Duration{} ? ratio(snapshot->time() - shown, snapshot->length()) : 0;
  const Duration started = loop_.started;
  return {.snapshot = snapshot,
          .alpha = static_cast<float>(std::clamp(1 - to_go, 0.0, 1.0)),
          .number = loop_.frames,
          .began = now - started,
          .target = target - started,
          .age = std::chrono::abs(ticks.pace.clock.game_at(target) - shown),
          .dt = static_cast<float>(to_seconds(target - std::exchange(last_target_, target).value_or(target)))};
}

bool FrameDriver::draw(const Frame& frame) {
  const DrawingScope drawing(loop_.ticker);
  const auto deliver = [&](NoticeQueue& queue) {
    queue.drain_events(frame.snapshot->tick(),
                       [this](const NoticeEvent& event) { presenter_.receive_notice_event(event); });
  };
  NoticeQueue* const publisher_queue = frame.snapshot->notices.get();
  if (publisher_queue && publisher_queue != &loop_.ticker.notices()) deliver(*publisher_queue);
  deliver(loop_.ticker.notices());
  const bool drew = presenter_.draw(frame);
  needs_show_ = needs_show_ || drew;
  return drew;
}

}  // namespace tw::detail
