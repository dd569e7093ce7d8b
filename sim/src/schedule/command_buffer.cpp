#include <fmt/format.h>
#include <xxhash.h>

#include <tickwork/runtime/error.hpp>
#include <tickwork/sim/detail/command_buffer.hpp>
#include <tickwork/sim/random.hpp>

#include "values/encoding.hpp"

namespace tw::detail {

std::uint64_t hash_of_value(TypeId type, const void* value) {
  Bytes scratch;
  const std::span bytes = live_bytes(type->description(), value, type->size == 0 ? 0 : 1, scratch);
  return XXH3_64bits_withSeed(bytes.data(), bytes.size(), XXH3_64bits(type->cpp_name.data(), type->cpp_name.size()));
}

/// The index is made of the row, and the generation of the rest. Both are disguised, so that the id is unlike those of
/// other ticks, and unlike any number that an undescribed type may hold beside it.
Entity CommandBuffer::promise(std::uint32_t spawn, std::size_t row, std::uint32_t nth) {
  constexpr std::uint32_t max_spawns = 1 << 20;
  constexpr std::uint32_t max_sources = (1 << 12) - 1;
  constexpr std::uint32_t disguise = max_sources * max_spawns + 0x5'A3C7;  // No generation comes out as zero.
  require_own_loop();
  if (nth >= max_spawns || origin_.source >= max_sources) {
    throw Error(
        fmt::format("ids are given for the first {} spawns of a call, in {} systems: spawn the rest through World",
                    max_spawns, max_sources));
  }
  const auto index = static_cast<std::uint32_t>((origin_.first_row + row) ^ mix(origin_.tick)) | 3U << 30;
  const Entity id{index, (static_cast<std::uint32_t>(origin_.source) * max_spawns + nth) ^ disguise};
  promises.push_back({id, spawn});
  return id;
}

void CommandBuffer::refuse_nested_loop() {
  throw Error(
      "Commands and Send cannot be used inside a nested parallel loop, whose order is not fixed: use them in a "
      "system that runs for each entity, or in Query::each");
}

}  // namespace tw::detail
