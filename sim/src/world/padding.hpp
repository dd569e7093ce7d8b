#pragma once

#include <span>
#include <vector>

#include <tickwork/runtime/message.hpp>

namespace tw::detail {

/// `values` of `type` with their padding zeroed: themselves if they have none, and otherwise a copy in `scratch`.
std::span<const std::byte> without_padding(TypeId type, std::span<const std::byte> values,
                                           std::vector<std::byte>& scratch);

inline std::span<const std::byte> without_padding(Message message, std::vector<std::byte>& scratch) {
  return without_padding(message.type(), {static_cast<const std::byte*>(message.bytes()), message.type()->size},
                         scratch);
}

}  // namespace tw::detail
