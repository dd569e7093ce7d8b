// What Linux's control groups allow this process. `root` is "/" outside tests.
#pragma once

#include <cstdint>
#include <filesystem>

namespace tw::detail {

/// `cores`, or fewer if a group allows less processor time than that.
int fit_to_cgroup_cpu(int cores, const std::filesystem::path& root);

/// `bytes`, or fewer if a group allows less memory than that.
std::uint64_t fit_to_cgroup_memory(std::uint64_t bytes, const std::filesystem::path& root);

}  // namespace tw::detail
