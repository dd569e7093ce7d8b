#pragma once

#include <tickwork/runtime/detail/inspector_service.hpp>

#include "inspector/camp.hpp"
#include "support/fake_clock.hpp"

namespace tw::test {

/// Stands in for the overlay's inspector, in a loop of one thread on virtual time.
class OpenWindow final : public Presenter {
 public:
  /// Each step is called in every frame, once a report has answered the step before, until it returns true.
  using Script = std::vector<std::function<bool()>>;

  detail::InspectorView view;
  std::vector<detail::InspectorCommand> commands;
  detail::InspectorReport report;
  Loop* loop = nullptr;

  void run(Ticker& ticker, Script script, LoopOptions options = {}) {
    FakeClock clock(1);
    script_ = std::move(script);
    options.style = LoopStyle::single;
    options.clock = &clock;
    options.duration = std::chrono::seconds(30);
    Loop(ticker, *this, options).run();
    EXPECT_EQ(done_, script_.size()) << "the script stopped there";
  }

  void begin_run(Loop& running) override { loop = &running; }
  void end_run() noexcept override { service_.lock()->close(); }

  bool draw(const Frame& frame) override {
    service_ = detail::publication_of(*frame.snapshot)->inspector;
    if (const std::shared_ptr<const detail::InspectorReport> latest = mailbox_->take()) {
      report = *latest;
      if (report.view == view && done_ < script_.size() && script_[done_]()) ++done_;
    }
    if (done_ == script_.size()) loop->stop();
    loop->between_ticks(
        [this, sent = std::exchange(commands, {})] { service_.lock()->serve(*loop, mailbox_, view, sent); });
    return false;
  }

 private:
  Script script_;
  std::size_t done_ = 0;
  std::weak_ptr<detail::InspectorService> service_;
  std::shared_ptr<detail::InspectorMailbox> mailbox_ = std::make_shared<detail::InspectorMailbox>();
};

/// A line of a script that only acts.
inline std::function<bool()> then(std::function<void()> action) {
  return [action = std::move(action)] {
    action();
    return true;
  };
}

}  // namespace tw::test
