#pragma once

#include <atomic>
#include <optional>
#include <string>

#include <tickwork/runtime/detail/function_ref.hpp>
#include <tickwork/runtime/time.hpp>

namespace tw::detail {

/// What the profiler is told of one system beyond its pass's zone. Only for use while systems are timed.
class SystemProfile {
 public:
  /// `through_pointer` says that the system is called through a pointer for each entity.
  SystemProfile(const std::string& system, bool through_pointer);

  const char* name() const { return name_; }

  /// Calls `work`, which is a part of one run. It gets a zone of its own if the task is `shared` with other systems.
  /// Any number of threads may call it at once.
  void watch(FunctionRef<void()> work, bool shared);

  /// The sum of those zones so far in this run.
  Duration busy() const { return Duration(busy_.load(std::memory_order_relaxed)); }

  /// Reports how much of its pass's time was its own, how many entities it had, and what has slowed it.
  void end_run(Duration time, bool shared, std::optional<std::size_t> entities);
  Duration last_time() const { return last_time_; }

 private:
  const char* name_;
  const char* pointer_hint_;  // Null unless the system is called through a pointer.
  Duration last_time_{};
  // Relaxed: these are read only once the threads have been joined.
  std::atomic<Duration::rep> busy_{0};
  std::atomic<bool> underflowed_{false};
};

}  // namespace tw::detail
