#include <tickwork/runtime/detail/thread_setup.hpp>

#ifdef __linux__
#include <sys/prctl.h>
#include <sys/resource.h>
#include <unistd.h>
#endif

namespace tw::detail {

// All of this is advice to the kernel, so a refusal is no error.
void set_up_thread([[maybe_unused]] const char* name, [[maybe_unused]] ThreadRole role) {
#ifdef __linux__
  prctl(PR_SET_NAME, name);
  if (role == ThreadRole::paced) {
    prctl(PR_SET_TIMERSLACK, 1);  // In nanoseconds. The default lets each sleep run 50 µs over.
  } else {
    // Linux keeps a nice value for each thread; that of the process id is the main thread's.
    const int nicer_by = role == ThreadRole::worker ? 10 : 19;
    setpriority(PRIO_PROCESS, gettid(), getpriority(PRIO_PROCESS, getpid()) + nicer_by);
  }
#endif
}

}  // namespace tw::detail
