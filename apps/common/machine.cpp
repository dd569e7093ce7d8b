#include "common/machine.hpp"

#include <fmt/format.h>
#include <sys/resource.h>
#include <unistd.h>
#include <fstream>

#include "common/program.hpp"

namespace app {

std::string processor_name() {
  std::ifstream info("/proc/cpuinfo");
  for (std::string line; std::getline(info, line);) {
    if (line.starts_with("model name")) return line.substr(line.find(':') + 2);
  }
  return "an unnamed processor";
}

void require_memory(std::uint64_t objects, std::uint64_t bytes_per_object) {
  std::uint64_t memory = static_cast<std::uint64_t>(sysconf(_SC_PHYS_PAGES)) * sysconf(_SC_PAGESIZE);
  for (const char* file : {"/sys/fs/cgroup/memory.max", "/sys/fs/cgroup/memory/memory.limit_in_bytes"}) {
    if (std::uint64_t limit = 0; std::ifstream(file) >> limit) memory = std::min(memory, limit);
  }
  if (rlimit limit{}; getrlimit(RLIMIT_AS, &limit) == 0) memory = std::min<std::uint64_t>(memory, limit.rlim_cur);
  if (objects * bytes_per_object <= memory) return;
  throw UsageError(fmt::format("{} objects need about {} MiB, and there are {} MiB of memory: use at most {}", objects,
                               objects * bytes_per_object >> 20, memory >> 20, memory / bytes_per_object));
}

std::uint64_t peak_memory_bytes() {
  rusage usage{};
  getrusage(RUSAGE_SELF, &usage);
  return static_cast<std::uint64_t>(usage.ru_maxrss) * 1024;
}

}  // namespace app
