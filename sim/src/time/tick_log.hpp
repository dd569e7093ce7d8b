#pragma once

#include <map>
#include <span>
#include <vector>

#include <tickwork/runtime/time.hpp>

#include "time/due_job.hpp"
#include "time/tick_input.hpp"

namespace tw::detail {

/// What one tick has emitted.
struct TickOutput {
  struct Job {
    JobKey key;
    JobId id;  ///< `no_job` in a replay, which starts none.
  };
  struct Due {
    JobKey key;
    DueJobRef job;
  };

  MessageList notices;
  std::vector<Job> jobs;
  std::vector<Due> due_jobs;
  std::size_t answer_bytes = 0;  ///< As in `Effects`. The entries of earlier ticks hold those results.
  Duration time{};               ///< The game time that its notices were sent with.

  bool empty() const { return notices.empty() && jobs.empty() && due_jobs.empty() && answer_bytes == 0; }
};

/// The input and the output of each tick in history that had any.
class TickLog {
 public:
  struct Entry {
    TickInput input;
    TickOutput output;
  };
  using ByTick = std::map<std::int64_t, Entry>;

  const ByTick& all() const { return by_tick_; }
  std::size_t bytes() const { return bytes_; }

  /// Returns an empty entry for a tick that has none.
  const Entry& at(std::int64_t tick) const;

  /// For a tick that is run again unchanged: replaces the due jobs that it `asked` for with those that have already
  /// begun.
  void reuse_due_jobs(std::int64_t tick, std::span<DueJobRef> asked) const;

  void set_input(std::int64_t tick, TickInput input);
  void set_output(std::int64_t tick, TickOutput output);

  void erase_up_to(std::int64_t tick) { erase(by_tick_.begin(), by_tick_.upper_bound(tick)); }
  void erase_after(std::int64_t tick) { erase(by_tick_.upper_bound(tick), by_tick_.end()); }

 private:
  template <class Part>
  void set(std::int64_t tick, Part Entry::* part, Part value);
  void erase(ByTick::iterator first, ByTick::iterator last);

  ByTick by_tick_;
  std::size_t bytes_ = 0;
  Entry nothing_;
};

}  // namespace tw::detail
