#pragma once

namespace tw::detail {

enum class ThreadRole {
  paced,       ///< Sleeps to deadlines, so it wants precise timers.
  worker,      ///< Yields the core to the display.
  background,  ///< Yields it to everything.
};

/// Names the calling thread, in at most 15 characters, and tells the scheduler of its role.
void set_up_thread(const char* name, ThreadRole role);

}  // namespace tw::detail
