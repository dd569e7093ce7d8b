#include <xxhash.h>

#include <tickwork/runtime/error.hpp>
#include <tickwork/sim/detail/command_buffer.hpp>

#include "world/padding.hpp"

namespace tw::detail {

std::uint64_t hash_of_value(TypeId type, const void* value) {
  std::vector<std::byte> scratch;
  std::span bytes(static_cast<const std::byte*>(value), type->size);
  if (type->clear_padding) bytes = without_padding(type, bytes, scratch);
  return XXH3_64bits_withSeed(bytes.data(), bytes.size(), XXH3_64bits(type->cpp_name.data(), type->cpp_name.size()));
}

void CommandBuffer::refuse_nested_loop() {
  throw Error(
      "Commands and Send cannot be used inside a nested parallel loop, whose order is not fixed: use them in a "
      "system that runs for each entity, or in Query::each");
}

}  // namespace tw::detail
