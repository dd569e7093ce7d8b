#pragma once

#include <atomic>
#include <memory>

#include <tickwork/runtime/time.hpp>

#include "jobs/arena.hpp"

namespace tw::detail {

/// The threads behind a `Jobs`. Graphs share it, so that their flow graphs never outlive the arena.
class Team {
 public:
  explicit Team(int threads) : threads_(threads), arena_(threads) {}

  int threads() const { return threads_; }
  Arena& arena() { return arena_; }

  /// The calling thread's state.
  ThreadState& thread_state();

  /// A thread calls this before it works for the team.
  ThreadState& join();

  /// All threads that start work count as one, the caller.
  int threads_used() const { return workers_used_ + (caller_used_ ? 1 : 0); }

 private:
  int threads_;
  Arena arena_;
  std::shared_ptr<const char> identity_ = std::make_shared<const char>();
  std::atomic<int> workers_used_{0};
  std::atomic<bool> caller_used_{false};
};

/// Throws unless `Jobs` accepts this thread count.
void check_thread_count(int threads);

/// For judging how long work takes, which decides where it runs and never what it computes.
inline Duration cost_clock() { return std::chrono::steady_clock::now().time_since_epoch(); }

}  // namespace tw::detail
