#pragma once

#include <span>
#include <vector>

#include <tickwork/runtime/detail/type_info.hpp>

namespace tw::detail {

/// `values` of `type` with their padding zeroed: themselves if they have none, and otherwise a copy in `scratch`.
std::span<const std::byte> without_padding(TypeId type, std::span<const std::byte> values,
                                           std::vector<std::byte>& scratch);

}  // namespace tw::detail
