#include "system/cgroups.hpp"

#include <algorithm>
#include <fstream>
#include <string>
#include <vector>

namespace tw::detail {
namespace {

/// The folders of this process's groups and of all above them, as any of those may set a limit.
std::vector<std::filesystem::path> own_cgroups(const std::filesystem::path& root) {
  std::vector<std::filesystem::path> groups;
  std::ifstream list(root / "proc/self/cgroup");
  // Each line is "id:controllers:path".
  for (std::string id, controllers, path;
       std::getline(list, id, ':') && std::getline(list, controllers, ':') && std::getline(list, path);) {
    groups.push_back(root / "sys/fs/cgroup" / controllers);
    for (const std::filesystem::path& part : std::filesystem::path(path).relative_path()) {
      groups.push_back(groups.back() / part);
    }
  }
  return groups;
}

}  // namespace

// No limit is "max" in cgroup v2. In v1 it is -1 for the processor, and a huge number for memory.

int fit_to_cgroup_cpu(int cores, const std::filesystem::path& root) {
  double allowed = cores;
  for (const std::filesystem::path& group : own_cgroups(root)) {
    double quota = 0;
    double period = 0;
    std::ifstream(group / "cpu.max") >> quota >> period;
    std::ifstream(group / "cpu.cfs_quota_us") >> quota;
    std::ifstream(group / "cpu.cfs_period_us") >> period;
    if (quota > 0 && period > 0) allowed = std::min(allowed, quota / period);
  }
  return std::max(1, static_cast<int>(allowed));
}

std::uint64_t fit_to_cgroup_memory(std::uint64_t bytes, const std::filesystem::path& root) {
  for (const std::filesystem::path& group : own_cgroups(root)) {
    for (const char* file : {"memory.max", "memory.limit_in_bytes"}) {
      if (std::uint64_t limit = 0; std::ifstream(group / file) >> limit) bytes = std::min(bytes, limit);
    }
  }
  return bytes;
}

}  // namespace tw::detail
