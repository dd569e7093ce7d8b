#include <fcntl.h>
#include <pthread.h>
#include <sys/mman.h>
#include <sys/sysctl.h>
#include <unistd.h>

#include <bit>

#include <tickwork/runtime/detail/system.hpp>

#include "system/posix.hpp"

namespace tw::detail::os {

ThreadId thread_id() { return std::bit_cast<ThreadId>(pthread_self()); }
void set_thread_name(const char* name) { pthread_setname_np(name); }

// A thread's default priority is half way between the minimum and the maximum.
void set_priority(ThreadId thread, Priority priority) {
  const int least = sched_get_priority_min(SCHED_OTHER);
  const int usual = (least + sched_get_priority_max(SCHED_OTHER)) / 2;
  const std::array levels{usual, (least + usual) / 2, least};
  const sched_param level{.sched_priority = levels[static_cast<std::size_t>(priority)]};
  pthread_setschedparam(std::bit_cast<pthread_t>(thread), SCHED_OTHER, &level);
}

int fit_to_cpu_quota(int cores) { return cores; }

// The lower a thread's quality of service, the longer the system delays its timers to coalesce them with others.
void use_precise_timers() { pthread_set_qos_class_self_np(QOS_CLASS_USER_INTERACTIVE, 0); }

void prefer_huge_pages(std::span<std::byte> /*pages*/) {}
void discard_pages(std::span<std::byte> pages) { madvise(pages.data(), pages.size(), MADV_FREE); }
std::uint64_t memory_limit() { return posix_memory_limit(); }

// `fsync` leaves the bytes in the drive's own cache, but is all that some file systems have.
int sync_to_disk(int descriptor) { return fcntl(descriptor, F_FULLFSYNC) == 0 ? 0 : fsync(descriptor); }

std::string processor_name() {
  std::array<char, 256> name{};
  std::size_t size = name.size() - 1;
  sysctlbyname("machdep.cpu.brand_string", name.data(), &size, nullptr, 0);
  return name.data();
}

std::uint64_t peak_memory() { return posix_peak_memory(); }

}  // namespace tw::detail::os
