#include "jobs/cpu_quota.hpp"

#include <algorithm>
#include <fstream>
#include <limits>
#include <string>

namespace tw::detail {
namespace {

/// How many cores' worth of time one group allows. No limit is "max" in cgroup v2 and -1 in v1.
double quota_of(const std::filesystem::path& group) {
  double quota = 0;
  double period = 0;
  std::ifstream(group / "cpu.max") >> quota >> period;
  std::ifstream(group / "cpu.cfs_quota_us") >> quota;
  std::ifstream(group / "cpu.cfs_period_us") >> period;
  return quota > 0 && period > 0 ? quota / period : std::numeric_limits<double>::infinity();
}

}  // namespace

int fit_to_cpu_quota(int cores, const std::filesystem::path& root) {
  double allowed = cores;
  std::ifstream groups(root / "proc/self/cgroup");
  // Each line is "id:controllers:path". A limit may be set on the group or on any above it.
  for (std::string id, controllers, path;
       std::getline(groups, id, ':') && std::getline(groups, controllers, ':') && std::getline(groups, path);) {
    std::filesystem::path group = root / "sys/fs/cgroup" / controllers;
    allowed = std::min(allowed, quota_of(group));
    for (const std::filesystem::path& part : std::filesystem::path(path).relative_path()) {
      allowed = std::min(allowed, quota_of(group /= part));
    }
  }
  return std::max(1, static_cast<int>(allowed));
}

}  // namespace tw::detail
