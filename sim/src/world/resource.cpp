#include <algorithm>

#include <tickwork/sim/detail/resource.hpp>

#include "world/padding.hpp"

namespace tw::detail {

Bytes Resource::to_bytes() const {
  if (save) return save(object.get());
  auto* first = static_cast<std::byte*>(object.get());
  Bytes scratch;
  const std::span<const std::byte> bytes = without_padding(type, {first, type->size}, scratch);
  return {bytes.begin(), bytes.end()};
}

void Resource::assign(std::span<const std::byte> bytes) const {
  if (load) {
    load(object.get(), bytes);
  } else {
    std::ranges::copy(bytes, static_cast<std::byte*>(object.get()));
  }
}

}  // namespace tw::detail
