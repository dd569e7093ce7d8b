#pragma once

#include <atomic>
#include <condition_variable>
#include <list>
#include <mutex>
#include <string>
#include <thread>
#include <vector>

#include <tickwork/sim/detail/command_buffer.hpp>

#include "time/tick_input.hpp"

namespace tw::detail {

/// Runs jobs that span ticks, and keeps their results for the next. They have threads of their own, started on
/// demand: a job on the workers could hold one for seconds, or be picked up by a tick that waits for a loop.
/// For the ticking thread.
class BackgroundJobs {
 public:
  /// Asks the running jobs to stop and waits for them. Those that have not begun never do.
  ~BackgroundJobs();

  JobId start(BackgroundJob job, const std::string& system);

  /// Adds the results that have come to `input`.
  void hand_results_to(TickInput& input);

  /// Throws, once, what a job has thrown.
  void throw_if_one_failed();

  /// Has the results in `input` come again, as its tick has failed or been dropped.
  void take_back_results(const TickInput& input);

  /// Tells those that are running to stop, and forgets them and their results.
  void cancel(FunctionRef<bool(JobId)> which);

 private:
  struct Entry {
    JobId id;
    BackgroundJob job{};
    std::string system{};
    std::stop_source stop{};
    MessageList result{};
    std::string failure{};
  };

  void add_thread_if_needed();
  void work(const std::stop_token& stop);

  std::mutex mutex_;
  std::condition_variable_any changed_;
  std::list<Entry> waiting_;
  std::list<Entry> running_;
  std::list<Entry> done_;
  std::list<Entry> failed_;
  std::atomic<bool> any_done_{false};  // These spare each tick the lock, which is what guards the lists.
  std::atomic<bool> any_failed_{false};
  JobId last_id_ = no_job;
  std::vector<std::jthread> threads_;
};

}  // namespace tw::detail
