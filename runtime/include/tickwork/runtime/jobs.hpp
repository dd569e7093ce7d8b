// Parallel loops:
//
//   tw::Jobs jobs;
//   jobs.parallel_for(items.size(), [&](std::size_t i) { update(items[i]); });
//   const float sum = jobs.reduce(items.size(), 0.0F, [&](std::size_t i) { return items[i].mass; }, std::plus{});
#pragma once

#include <algorithm>
#include <array>
#include <memory>
#include <optional>

#include <tickwork/runtime/detail/function_ref.hpp>
#include <tickwork/runtime/time.hpp>

namespace tw {

/// The most threads that a `Jobs` can have.
inline constexpr int max_threads = 1024;

/// How many cores this process may use: those in its affinity mask, limited by its container's quota. Any thread.
int available_threads();

/// The settings of a `Jobs`.
struct JobOptions {
  /// The number of threads, including the caller: up to `max_threads`, even on fewer cores. 0 means
  /// `available_threads()`.
  int threads = 0;
  /// A graph that takes less than this stays on the calling thread, as waking workers would cost more than it saves.
  Duration inline_below = std::chrono::microseconds(100);
};

class Jobs;

namespace detail {

class Team;

/// How many of the team's loops and tasks the calling thread is inside. The reference is for that thread alone.
const int& loop_depth(Jobs& jobs);

/// As `Jobs::parallel_for`, but calls `body(begin, end)` for ranges of whatever length suits the threads.
void for_ranges(Jobs& jobs, std::size_t count, FunctionRef<void(std::size_t, std::size_t)> body);

}  // namespace detail

/// A job system: a team of threads that runs parallel loops. Any thread may start a loop, even from inside a job, and
/// the call returns when the loop is done. An exception cancels the later items, and the exception of the lowest item
/// reaches the caller. A job that waits for a loop runs no other job meanwhile. All jobs run in the standard
/// floating-point mode.
class Jobs {
 public:
  explicit Jobs(JobOptions options = {});
  ~Jobs();

  /// The size of the team, including the calling thread.
  int threads() const;

  /// Changes the size of the team. Do not call it while anything is running on the team.
  void set_threads(int threads);

  /// How many distinct threads have run a job since the size was last set.
  int threads_used() const;

  /// Calls `body(i)` for each i below `count`, in no particular order.
  template <class Body>
  void parallel_for(std::size_t count, const Body& body) {
    for_ranges(count, [&body](std::size_t begin, std::size_t end) {
      for (std::size_t i = begin; i < end; ++i) body(i);
    });
  }

  /// Folds `value(i)` for each i below `count` with `combine`, whose neutral element is `identity`. The grouping
  /// depends on `count` alone, so floats give the same bits on any number of threads.
  template <class T, class Value, class Combine>
  T reduce(std::size_t count, const T& identity, const Value& value, const Combine& combine) {
    constexpr std::size_t max_parts = 256;
    const std::size_t parts = std::min(count, max_parts);
    std::array<std::optional<T>, max_parts> partial;
    parallel_for(parts, [&](std::size_t part) {
      T sum = identity;
      const std::size_t end = count * (part + 1) / parts;
      for (std::size_t i = count * part / parts; i < end; ++i) sum = combine(std::move(sum), value(i));
      partial[part] = std::move(sum);
    });
    T total = identity;
    for (std::optional<T>& sum : partial) {
      if (sum) total = combine(std::move(total), std::move(*sum));
    }
    return total;
  }

 private:
  friend class TaskGraph;
  friend const int& detail::loop_depth(Jobs& jobs);
  friend void detail::for_ranges(Jobs& jobs, std::size_t count,
                                 detail::FunctionRef<void(std::size_t, std::size_t)> body);

  void for_ranges(std::size_t count, detail::FunctionRef<void(std::size_t, std::size_t)> body);

  Duration inline_below_;
  std::shared_ptr<detail::Team> team_;
};

}  // namespace tw
