#include "world/padding.hpp"

#include <algorithm>
#include <memory>

namespace tw::detail {

std::span<const std::byte> without_padding(TypeId type, std::span<const std::byte> values,
                                           std::vector<std::byte>& scratch) {
  if (type->size == 0) return values;
  // One value of all ones shows where the padding is, aligned as the type may need.
  scratch.assign(max_plain_alignment + type->size + values.size(), std::byte{0xFF});
  void* aligned = scratch.data();
  std::size_t room = scratch.size();
  auto* mask = static_cast<std::byte*>(std::align(max_plain_alignment, type->size, aligned, room));
  type->clear_padding(mask);
  if (std::find(mask, mask + type->size, std::byte{0}) == mask + type->size) return values;

  std::byte* copy = mask + type->size;
  for (std::size_t start = 0; start < values.size(); start += type->size) {
    for (std::size_t i = 0; i < type->size; ++i) copy[start + i] = values[start + i] & mask[i];
  }
  return {copy, values.size()};
}

}  // namespace tw::detail
