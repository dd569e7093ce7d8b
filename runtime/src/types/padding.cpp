#include <algorithm>

#include <tickwork/runtime/detail/type_info.hpp>

#include "types/scratch_object.hpp"

namespace tw::detail {

void FieldFinder::mark(const volatile void* field, std::size_t size) const {
  const std::size_t offset = static_cast<const volatile std::byte*>(field) - object;
  std::ranges::fill(marked.subspan(offset, size), std::byte{0xFF});
}

void clear_all_but_fields(std::span<std::byte> bytes, void (*find)(FieldFinder&)) {
  const ScratchObject zeros(bytes.size(), max_plain_alignment);
  std::vector<std::byte> live(bytes.size());
  FieldFinder finder{zeros.data(), live};
  find(finder);

  // A bit-field has no address, so each bit that is left is set in turn, to see whether one reads it.
  for (std::size_t bit = 0; finder.has_bit_fields && bit < 8 * bytes.size(); ++bit) {
    if (live[bit / 8] == std::byte{0xFF}) continue;
    zeros.data()[bit / 8] = std::byte{1} << bit % 8;
    finder.bit_is_read = false;
    find(finder);
    if (finder.bit_is_read) live[bit / 8] |= zeros.data()[bit / 8];
    zeros.data()[bit / 8] = {};
  }
  for (std::size_t i = 0; i < bytes.size(); ++i) bytes[i] &= live[i];
}

}  // namespace tw::detail
