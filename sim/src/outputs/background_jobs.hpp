#pragma once

#include <atomic>
#include <condition_variable>
#include <list>
#include <mutex>
#include <string>
#include <thread>
#include <vector>

#include <tickwork/runtime/time.hpp>

#include "time/due_job.hpp"
#include "time/tick_input.hpp"

namespace tw::detail {

/// Runs jobs that span ticks, and keeps their results for the next. They have threads of their own, started on demand:
/// a job on the workers could hold one for seconds, or be picked up by a tick that waits for a loop. Only the ticking
/// thread may call it.
class BackgroundJobs {
 public:
  /// Asks the running jobs to stop and waits for them. Jobs that have not begun never run.
  ~BackgroundJobs();

  JobId start(JobRequest request, const std::string& system);

  /// Starts a job that has a due tick. The `DueJob` holds the result and the stop source.
  void start(const DueJob& job);

  /// Queues a result from a save, to be delivered with the next results.
  void add_answer(Message answer);

  /// For a save: adds to `answers` the result of each job that `is_included`, or else its `Unanswered`. It waits up to
  /// `patience` for the jobs whose `Unanswered` event has no reader.
  void copy_answers(FunctionRef<bool(JobId)> is_included, FunctionRef<bool(TypeId)> has_reader, Duration patience,
                    MessageList& answers);

  /// Adds the results that have come to `input`.
  void move_results_to(TickInput& input);

  /// Throws, once, what a job has thrown.
  void throw_if_one_failed();

  /// Queues the results in `input` again, because its tick has failed or been dropped.
  void requeue_results(const TickInput& input);

  /// Forgets the jobs that `which` selects and their results, and asks the running ones to stop.
  void cancel(FunctionRef<bool(JobId)> which);

 private:
  struct Entry {
    JobId id;  // `no_job` for one with a due tick.
    BackgroundJob job{};
    std::string system{};
    TypeId unanswered{};
    std::stop_source stop{};
    MessageList result{};
    std::string failure{};
  };

  void enqueue(Entry entry);
  void add_thread_if_needed();
  void work();

  std::mutex mutex_;
  std::condition_variable changed_;
  // Not a stop token: a wait on one can miss the stop request in libstdc++ 12, and does under MinGW.
  bool closing_ = false;
  std::condition_variable finished_;
  std::list<Entry> waiting_;
  std::list<Entry> running_;
  std::list<Entry> done_;
  std::list<Entry> failed_;
  // These two flags let a tick skip the lock. The lists themselves are guarded by the lock.
  std::atomic<bool> any_done_{false};
  std::atomic<bool> any_failed_{false};
  JobId last_id_ = no_job;
  std::vector<std::jthread> threads_;
};

}  // namespace tw::detail
