// What threads tell the system's scheduler. All of it is advice, so a refusal is no error.
#pragma once

namespace tw::detail {

enum class ThreadRole {
  paced,       ///< Sleeps to deadlines, so it wants precise timers.
  worker,      ///< Keeps its priority: see `LowWorkerPriority`.
  background,  ///< Yields the core to everything.
};

/// Names the calling thread, in at most 15 characters, and tells the scheduler of its role.
void set_up_thread(const char* name, ThreadRole role);

/// The system's number for the calling thread.
int system_thread_id();

/// Puts a thread that many nice levels below the process. Linux lets it back up only with CAP_SYS_NICE or RLIMIT_NICE.
void set_priority_below_process(int thread, int levels);

}  // namespace tw::detail
