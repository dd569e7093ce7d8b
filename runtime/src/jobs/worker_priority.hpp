#pragma once

namespace tw::detail {

/// While this object lives, workers that take a job run below the process's priority, so that a busy tick cannot starve
/// the display. oneTBB has one pool of workers, so this holds for the whole process. Any thread.
class LowWorkerPriority {
 public:
  LowWorkerPriority();
  LowWorkerPriority(const LowWorkerPriority&) = delete;
  LowWorkerPriority& operator=(const LowWorkerPriority&) = delete;

  /// The last instance to be destroyed restores the workers' priority, where the system allows that.
  ~LowWorkerPriority();

  /// A worker calls this before each job.
  static void apply_to_this_worker();
};

}  // namespace tw::detail
