#pragma once

#include <cstddef>
#include <vector>

namespace tw::detail {

using Bytes = std::vector<std::byte>;

}  // namespace tw::detail
