#include <tickwork/runtime/detail/thread_setup.hpp>

#ifdef __linux__
#include <sys/prctl.h>
#include <sys/resource.h>
#include <unistd.h>
#endif

namespace tw::detail {

#ifdef __linux__

void set_up_thread(const char* name, ThreadRole role) {
  prctl(PR_SET_NAME, name);
  if (role == ThreadRole::paced) prctl(PR_SET_TIMERSLACK, 1);  // In nanoseconds. By default a sleep runs 50 µs over.
  if (role == ThreadRole::background) set_priority_below_process(system_thread_id(), 19);
}

int system_thread_id() { return gettid(); }

void set_priority_below_process(int thread, int levels) {
  // Linux keeps a nice value for each thread; that of the process id is the main thread's.
  setpriority(PRIO_PROCESS, thread, getpriority(PRIO_PROCESS, getpid()) + levels);
}

#else

void set_up_thread(const char* /*name*/, ThreadRole /*role*/) {}
int system_thread_id() { return 0; }
void set_priority_below_process(int /*thread*/, int /*levels*/) {}

#endif

}  // namespace tw::detail
