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

/// Runs jobs that span ticks, and keeps their results for the next. They have threads of their own, started on
/// demand: a job on the workers could hold one for seconds, or be picked up by a tick that waits for a loop.
/// For the ticking thread.
class BackgroundJobs {
 public:
  /// Asks the running jobs to stop and waits for them. Those that have not begun never do.
  ~BackgroundJobs();

  JobId start(JobRequest request, const std::string& system);

  /// Begins the work of a job that has a due tick, which keeps its result and says when to stop.
  void start(const DueJob& job);

  /// Has an answer come with the next results, as that of a job which was started before a load.
  void add_answer(Message answer);

  /// For a save: adds to `answers` the result of each job that `is_asked`, or else its `Unanswered`. It waits for up to
  /// `patience` for those whose `Unanswered` the game would not `hear`.
  void copy_answers(FunctionRef<bool(JobId)> is_asked, FunctionRef<bool(TypeId)> hear, Duration patience,
                    MessageList& answers);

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
  bool closing_ = false;  // Not a stop token: a wait on one can miss its end in libstdc++ 12, and does under MinGW.
  std::condition_variable finished_;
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
