// The two sides of a loop, reduced to hooks and a record of what was shown.
#pragma once

#include <functional>
#include <vector>

#include <tickwork/runtime.hpp>

namespace tw::test {

class FakeTicker final : public Ticker {
 public:
  explicit FakeTicker(double rate = 60) : rate_(rate) {}

  /// Gets the number of the tick that is being run.
  std::function<void(std::int64_t, const MessageList&)> on_tick = [](std::int64_t, const MessageList&) {};

  Moment moment() const override { return moment_; }
  double tick_rate() const override { return rate_; }
  void set_tick_rate(double rate) override { rate_ = rate; }
  SnapshotRef publish() override { return builder_.finish(moment_); }

  void tick(const MessageList& input) override {
    on_tick(moment_.tick + 1, input);
    moment_ = {moment_.tick + 1, moment_.time + tick_length(rate_)};
  }

 private:
  double rate_;
  Moment moment_;
  SnapshotBuilder builder_;
};

class FakePresenter final : public Presenter {
 public:
  std::function<void(const Frame&)> on_draw = [](const Frame&) {};
  std::function<void()> on_show = [] {};
  std::function<void(Message)> on_notice = [](Message) {};
  std::function<void()> on_poll;
  std::function<void()> on_wake = [] {};
  double monitor_rate = 0;
  SnapshotRef last_drawn;

  bool has_events() const override { return on_poll != nullptr; }
  void poll(Duration /*timeout*/) override { on_poll(); }
  void wake() override { on_wake(); }
  void receive(Message notice) override { on_notice(notice); }
  void show() override { on_show(); }
  double refresh_rate() const override { return monitor_rate; }
  bool vsync() const override { return true; }

  bool draw(const Frame& frame) override {
    last_drawn = frame.snapshot;
    on_draw(frame);
    return true;
  }
};

/// One row of a frame log, in seconds.
struct Shown {
  double target;
  double time;
  std::int64_t tick;
  float alpha;
};

/// A `LoopOptions::on_frame` that appends to `log`.
inline auto log_to(std::vector<Shown>& log) {
  return [&log](const Frame& frame) {
    const Snapshot& snapshot = *frame.snapshot;
    const double time = to_seconds(snapshot.time()) - to_seconds(snapshot.length()) * (1.0 - frame.alpha);
    log.push_back({to_seconds(frame.target), time, snapshot.tick(), frame.alpha});
  };
}

}  // namespace tw::test
