#include "loop/frame_driver.hpp"

#include <tickwork/runtime/detail/drawn_ticker.hpp>
#include <tickwork/runtime/detail/zone.hpp>

namespace tw::detail {
namespace {

/// Sets `drawn_ticker` for as long as it lives.
class Drawing {
 public:
  explicit Drawing(const Ticker& ticker) : outer_(std::exchange(drawn_ticker, &ticker)) {}
  Drawing(const Drawing&) = delete;
  Drawing& operator=(const Drawing&) = delete;
  ~Drawing() { drawn_ticker = outer_; }

 private:
  const Ticker* outer_;
};

}  // namespace

void FrameDriver::draw_still() {
  loop_.handover.update();
  const Duration elapsed = loop_.elapsed();
  draw({.snapshot = loop_.handover.front().latest(), .number = loop_.frames, .began = elapsed, .target = elapsed});
}

void FrameDriver::show() {
  if (!std::exchange(unshown_, false)) return;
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
    loop_.bear(loop_.frame_load);
    if (drew) loop_.frame_times.add(loop_.clock.now() - began);
  }

  const bool swaps = unshown_;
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
          .age = std::chrono::abs(ticks.pace.clock.game_at(target) - shown)};
}

bool FrameDriver::draw(const Frame& frame) {
  const Drawing drawing(loop_.ticker);
  loop_.ticker.notices().drain(frame.snapshot->tick(), [this](Message notice) { presenter_.receive(notice); });
  const bool drew = presenter_.draw(frame);
  unshown_ = unshown_ || drew;
  return drew;
}

}  // namespace tw::detail
