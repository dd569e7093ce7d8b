#pragma once

#include <atomic>
#include <mutex>
#include <set>
#include <thread>

#include <tickwork/runtime/time.hpp>

#include "jobs/arena.hpp"

namespace tw::detail {

/// The threads behind a `Jobs`. Graphs share it, so that their flow graphs never outlive the arena.
class Team {
 public:
  explicit Team(int threads) : threads_(threads), arena_(threads) {}

  int threads() const { return threads_; }
  Arena& arena() { return arena_; }

  /// Counts the calling thread as used. Whoever starts the work counts as one, whichever thread that is.
  void note_thread();
  int threads_used();

 private:
  int threads_;
  Arena arena_;
  std::shared_ptr<const char> identity_ = std::make_shared<const char>();
  std::mutex mutex_;
  std::set<std::thread::id> used_;
};

/// While one lives, the loops that its thread starts are expected to be tiny. They begin on that thread alone, and
/// wake the workers only once they turn out not to be.
class ExpectTinyLoops {
 public:
  ExpectTinyLoops();
  ExpectTinyLoops(const ExpectTinyLoops&) = delete;
  ExpectTinyLoops& operator=(const ExpectTinyLoops&) = delete;
  ~ExpectTinyLoops();

 private:
  bool outer_;
};

/// Throws unless `Jobs` would take this number.
void check_thread_count(int threads);

/// For judging how long work takes, which decides where it runs and never what it computes.
inline Duration cost_clock() { return std::chrono::steady_clock::now().time_since_epoch(); }

}  // namespace tw::detail
