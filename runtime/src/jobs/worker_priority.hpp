#pragma once

namespace tw::detail {

/// While one lives, workers that take a job drop below the process, so that a busy tick cannot starve the display.
/// oneTBB has one pool of workers, so this holds for the whole process. Any thread.
class LowWorkerPriority {
 public:
  LowWorkerPriority();
  LowWorkerPriority(const LowWorkerPriority&) = delete;
  LowWorkerPriority& operator=(const LowWorkerPriority&) = delete;

  /// The last one to go raises them again, where the system allows that.
  ~LowWorkerPriority();

  /// A worker calls this before each job.
  static void apply_to_this_worker();
};

}  // namespace tw::detail
