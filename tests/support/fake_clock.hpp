#pragma once

#include <gtest/gtest.h>
#include <algorithm>
#include <list>
#include <mutex>
#include <stdexcept>

#include <tickwork/runtime/clock.hpp>

namespace tw::test {

/// Virtual time for real threads. It stands still while any of `threads` threads is awake, and then leaps to the
/// earliest deadline, so an hour passes in an instant and work takes exactly as long as it says.
class FakeClock final : public Clock {
 public:
  explicit FakeClock(int threads) : threads_(threads) {}

  Duration now() override {
    const std::scoped_lock lock(mutex_);
    return now_;
  }

  void sleep_until(Duration deadline, Alarm& alarm) override {
    std::unique_lock lock(mutex_);
    wait(lock, {deadline, &alarm, true});
    alarm.rung = false;
  }

  void ring(Alarm& alarm) override {
    const std::scoped_lock lock(mutex_);
    alarm.rung = true;
    changed_.notify_all();
  }

  void work_for(Duration duration, Alarm& alarm) override {
    std::unique_lock lock(mutex_);
    wait(lock, {now_ + duration, &alarm, true});
  }

  /// Blocks one of the counted threads.
  void block_for(Duration duration) {
    Alarm silent;
    work_for(duration, silent);
  }

  /// Blocks a thread that is not counted. Time does not wait for it.
  void watch_for(Duration duration, Alarm& alarm) {
    std::unique_lock lock(mutex_);
    wait(lock, {now_ + duration, &alarm, false});
  }

  /// Lets time pass for every thread at once, as when the process is stopped.
  void leap(Duration duration) {
    const std::scoped_lock lock(mutex_);
    now_ += duration;
    changed_.notify_all();
  }

 private:
  /// How much real time may pass with no change. It is far more than any work takes, and turns a hang into a failure.
  static constexpr std::chrono::minutes timeout{1};

  struct Sleeper {
    Duration deadline;
    Alarm* alarm;
    bool counted;
  };

  bool is_due(const Sleeper& sleeper) const { return sleeper.alarm->rung || sleeper.deadline <= now_; }

  void wait(std::unique_lock<std::mutex>& lock, Sleeper sleeper) {
    const auto entry = spare_.begin();
    *entry = sleeper;
    sleepers_.splice(sleepers_.end(), spare_, entry);
    advance_if_all_sleep();
    bool stuck = false;
    while (!is_due(sleeper) && !stuck) stuck = changed_.wait_for(lock, timeout) == std::cv_status::timeout;
    spare_.splice(spare_.end(), sleepers_, entry);
    if (!is_due(sleeper)) fail_as_stuck();
    advance_if_all_sleep();
  }

  /// A loop reports only its first exception, so the test is told too.
  [[noreturn]] static void fail_as_stuck() {
    ADD_FAILURE() << "fake time stands still: a counted thread has ended, or it hangs";
    throw std::logic_error("fake time stands still");
  }

  void advance_if_all_sleep() {
    Duration earliest = Duration::max();
    int asleep = 0;
    for (const Sleeper& sleeper : sleepers_) {
      if (is_due(sleeper)) return;
      earliest = std::min(earliest, sleeper.deadline);
      asleep += sleeper.counted ? 1 : 0;
    }
    if (asleep < threads_ || earliest == Duration::max()) return;
    now_ = earliest;
    changed_.notify_all();
  }

  int threads_;
  std::mutex mutex_;
  std::condition_variable changed_;
  Duration now_ = std::chrono::hours(1000);
  std::list<Sleeper> sleepers_;
  std::list<Sleeper> spare_{4};  // So that sleeping allocates nothing.
};

}  // namespace tw::test
