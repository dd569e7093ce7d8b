#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <fstream>

#include <tickwork/runtime/detail/system.hpp>

#include "system/cgroups.hpp"
#include "system/posix.hpp"

namespace tw::detail::os {

ThreadId thread_id() { return syscall(SYS_gettid); }  // glibc has `gettid` only from 2.30 on.
void set_thread_name(const char* name) { prctl(PR_SET_NAME, name); }

// Linux keeps a nice value for each thread. Asking for the process id gives the main thread's value.
void set_priority(ThreadId thread, Priority priority) {
  constexpr std::array nice_levels{0, 10, 19};
  setpriority(PRIO_PROCESS, static_cast<id_t>(thread),
              getpriority(PRIO_PROCESS, getpid()) + nice_levels[static_cast<std::size_t>(priority)]);
}

int fit_to_cpu_quota(int cores) { return fit_to_cgroup_cpu(cores, "/"); }

void use_precise_timers() { prctl(PR_SET_TIMERSLACK, 1); }  // In nanoseconds. By default a sleep runs 50 µs over.

void prefer_huge_pages(std::span<std::byte> pages) { madvise(pages.data(), pages.size(), MADV_HUGEPAGE); }
void discard_pages(std::span<std::byte> pages) { madvise(pages.data(), pages.size(), MADV_DONTNEED); }
std::uint64_t memory_limit() { return fit_to_cgroup_memory(posix_memory_limit(), "/"); }

int sync_to_disk(int descriptor) { return fsync(descriptor); }

std::string processor_name() {
  std::ifstream info("/proc/cpuinfo");
  for (std::string line; std::getline(info, line);) {
    if (line.starts_with("model name")) return line.substr(line.find(':') + 2);
  }
  return {};
}

std::uint64_t peak_memory() { return posix_peak_memory() * 1024; }

}  // namespace tw::detail::os
