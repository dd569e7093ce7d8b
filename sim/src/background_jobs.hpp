#pragma once

#include <atomic>
#include <condition_variable>
#include <deque>
#include <mutex>
#include <string>
#include <thread>
#include <vector>

#include <tickwork/runtime/input_queue.hpp>
#include <tickwork/sim/detail/outbox.hpp>

namespace tw::detail {

/// Runs jobs that span ticks, and posts their results. They have threads of their own, started on demand: a job on
/// the workers could hold one for seconds, or be picked up by a tick that waits for a loop.
class BackgroundJobs {
 public:
  explicit BackgroundJobs(InputQueue& results) : results_(results) {}

  /// Asks the running jobs to stop and waits for them. Those that have not begun never do.
  ~BackgroundJobs();

  /// `system` is named if the job throws. The ticking thread.
  void start(BackgroundJob job, const std::string& system);

  /// Throws if a job has. The ticking thread.
  void check();

 private:
  struct Entry {
    BackgroundJob job;
    std::string system;
  };

  void work(const std::stop_token& stop);
  void run(Entry& entry, const std::stop_token& stop);

  InputQueue& results_;
  std::mutex mutex_;
  std::condition_variable_any changed_;
  std::deque<Entry> waiting_;
  std::size_t idle_threads_ = 0;
  std::string failure_;
  std::atomic<bool> failed_{false};  // Spares each tick the lock; the lock is what guards `failure_`.
  std::vector<std::jthread> threads_;
};

}  // namespace tw::detail
