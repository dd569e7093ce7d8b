#include <fmt/format.h>
#include <xxhash.h>

#include <tickwork/runtime/error.hpp>
#include <tickwork/sim/detail/command_buffer.hpp>

#include "values/encoding.hpp"

namespace tw::detail {

std::uint64_t hash_of_value(TypeId type, const void* value) {
  Bytes scratch;
  const std::span bytes = live_bytes(type->description(), value, type->size == 0 ? 0 : 1, scratch);
  return XXH3_64bits_withSeed(bytes.data(), bytes.size(), XXH3_64bits(type->cpp_name.data(), type->cpp_name.size()));
}

void ProvisionalIdMaker::refuse_past_limits() {
  throw Error(
      fmt::format("ids are given for the first {} spawns of a call, in {} systems: spawn the rest through World",
                  max_spawns, max_sources));
}

void CommandBuffer::refuse_nested_loop() {
  throw Error(
      "Commands and Send cannot be used inside a nested parallel loop, whose order is not fixed: use them in a "
      "system that runs for each entity, or in Query::each");
}

}  // namespace tw::detail
