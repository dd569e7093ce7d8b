#include "world/entity_index.hpp"

#include <fmt/format.h>
#include <limits>

#include <tickwork/runtime/error.hpp>
#include <tickwork/sim/world.hpp>

namespace tw::detail {

Entity EntityIndex::allocate() {
  if (!free_ids_.empty()) {
    const Entity entity = free_ids_.back();
    free_ids_.pop_back();
    return entity;
  }
  if (slots_.size() >= max_entities) throw Error(fmt::format("a world holds at most {} entities", max_entities));
  slots_.push_back({1, no_table, 0});
  return {static_cast<std::uint32_t>(slots_.size() - 1), 1};
}

void EntityIndex::free(Entity entity) {
  unplace(entity);
  // An index whose generations are used up is retired, so that no id is ever given out twice.
  if (entity.generation != std::numeric_limits<std::uint32_t>::max()) {
    free_ids_.push_back({entity.index, entity.generation + 1});
  }
}

void EntityIndex::restore(std::span<const Entity> free_ids, std::size_t slot_count) {
  free_ids_.assign(free_ids.begin(), free_ids.end());
  slots_.resize(slot_count, {0, no_table, 0});
}

}  // namespace tw::detail
