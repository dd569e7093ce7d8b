#pragma once

#include <atomic>
#include <cstdint>
#include <functional>
#include <mutex>
#include <optional>
#include <vector>

namespace tw::detail {

/// What other threads have asked the ticking thread to do between ticks, in order. Any thread.
class LoopRequests {
 public:
  /// One of: a seek, some steps, or work to call.
  struct Request {
    std::optional<std::int64_t> seek{};
    std::int64_t steps = 0;
    std::function<void()> work{};
    bool in_replay = false;  ///< Whether `seek` is a place on a timeline, and not a tick.
  };

  /// Of several consecutive seeks only the last is kept, so that scrubbing builds up no backlog.
  void set_seek(std::int64_t target, bool in_replay);
  void add_steps(std::int64_t steps) { add({.steps = steps}); }
  /// Returns false if it is refused.
  bool add_work(std::function<void()> work) { return add({.work = std::move(work)}); }

  /// Whether no request waits that would start from the end of a seek that is in progress. That holds if the next one
  /// is a seek too, or if there is none and the run is `stopping`.
  bool seek_is_needless(bool stopping);

  /// Removes and returns all waiting requests. It takes no lock if there are none.
  std::vector<Request> take();

  /// While it is closed, it refuses steps and work.
  void set_closed(bool closed);

 private:
  bool add(Request request);

  std::mutex mutex_;
  std::vector<Request> waiting_;
  bool closed_ = false;
  std::atomic<bool> any_{false};  // Only a hint that saves taking the lock, which is what guards `waiting_`.
};

}  // namespace tw::detail
