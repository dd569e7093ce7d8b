#pragma once

#include <filesystem>

namespace tw::detail {

/// `cores`, or fewer if a control group of this process allows less processor time than that; oneTBB looks only at
/// the affinity mask. `root` is "/" outside tests.
int fit_to_cpu_quota(int cores, const std::filesystem::path& root);

}  // namespace tw::detail
