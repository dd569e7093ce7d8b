#pragma once

#include <atomic>
#include <condition_variable>
#include <list>
#include <mutex>
#include <string>
#include <thread>
#include <vector>

#include <tickwork/sim/detail/outbox.hpp>

#include "time/tick_input.hpp"

namespace tw::detail {

/// Runs jobs that span ticks, and keeps their results for the next. They have threads of their own, started on
/// demand: a job on the workers could hold one for seconds, or be picked up by a tick that waits for a loop.
/// For the ticking thread.
class BackgroundJobs {
 public:
  /// Asks the running jobs to stop and waits for them. Those that have not begun never do.
  ~BackgroundJobs();

  /// `system` asked for it in `tick`.
  void start(BackgroundJob job, const std::string& system, std::int64_t tick);

  /// Adds the results that have come to `input`. Throws if a job has.
  void hand_results_to(TickInput& input);

  /// Has the result of a job that was asked for in `asked_in` come again.
  void offer_again(Message result, std::int64_t asked_in);

  /// Gives up the jobs that later ticks asked for, as those ticks have been undone.
  void forget_after(std::int64_t tick);

 private:
  struct Entry {
    BackgroundJob job;
    std::string system;
    std::int64_t asked_in;
    bool wanted = true;
    MessageList result{};
    std::string failure{};
  };

  void work(const std::stop_token& stop);

  std::mutex mutex_;
  std::condition_variable_any changed_;
  std::list<Entry> waiting_;
  std::list<Entry> running_;
  std::list<Entry> done_;
  std::atomic<bool> any_done_{false};  // Spares each tick the lock; the lock is what guards `done_`.
  std::vector<std::jthread> threads_;
};

}  // namespace tw::detail
