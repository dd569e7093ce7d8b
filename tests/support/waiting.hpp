// For tests of what other threads or processes do. None of this can hang, and none assumes that anything is prompt.
#pragma once

#include <chrono>
#include <condition_variable>
#include <mutex>
#include <thread>

namespace tw::test {

/// Asks until `holds` does, and gives up only after far longer than it could need.
bool eventually(const auto& holds, std::chrono::milliseconds between_tries = {}) {
  const auto deadline = std::chrono::steady_clock::now() + std::chrono::minutes(1);
  for (; !holds(); std::this_thread::sleep_for(between_tries)) {
    if (std::chrono::steady_clock::now() > deadline) return false;
  }
  return true;
}

/// Shows whether some threads were in one place at once. oneTBB need not run any two jobs side by side, so each waits
/// only briefly for the rest, and a test tries again until they have met.
class Meeting {
 public:
  explicit Meeting(int threads) : threads_(threads) {}

  void attend() {
    std::unique_lock lock(mutex_);
    met_ = ++present_ == threads_ || met_;
    changed_.notify_all();
    changed_.wait_for(lock, std::chrono::milliseconds(100), [this] { return met_; });
    --present_;
  }

  bool happens_in(const auto& attempt) {
    return eventually([&] {
      attempt();
      return met_;
    });
  }

 private:
  int threads_;
  std::mutex mutex_;
  std::condition_variable changed_;
  int present_ = 0;
  bool met_ = false;
};

/// Has every thread of a `Jobs` call `work`. Returns whether they did.
bool on_every_thread(auto& jobs, const auto& work) {
  Meeting all(jobs.threads());
  return all.happens_in([&] {
    jobs.parallel_for(jobs.threads(), [&](std::size_t) {
      work();
      all.attend();
    });
  });
}

}  // namespace tw::test
