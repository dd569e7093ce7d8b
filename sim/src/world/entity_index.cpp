#include "world/entity_index.hpp"

#include <fmt/format.h>
#include <ranges>

#include <tickwork/runtime/error.hpp>
#include <tickwork/sim/world.hpp>

namespace tw::detail {
namespace {

void check_limit(std::size_t slots) {
  if (slots > max_entities) throw Error(fmt::format("a world holds at most {} entities", max_entities));
}

}  // namespace

const FreeIds& EntityIndex::free_ids() {
  free_ids_.seal();
  return free_ids_;
}

void EntityIndex::restore(const FreeIds& free_ids, std::size_t slot_count) {
  cover(slot_count);
  slot_count_ = slot_count;
  free_ids_ = free_ids;
}

void EntityIndex::reserve(std::size_t count) {
  const std::size_t slots = slot_count_ + std::min(count - std::min(count, free_ids_.size()), max_entities + 1);
  check_limit(slots);
  slots_.reserve(slots);
  view_.slots = slots_.data();
}

void EntityIndex::allocate(std::span<Entity> ids, std::uint32_t table, std::size_t first_row) {
  std::size_t done = 0;
  for (; done < ids.size() && !free_ids_.empty(); ++done) place(ids[done] = free_ids_.pop(), table, first_row + done);
  auto index = static_cast<std::uint32_t>(slot_count_);
  cover(slot_count_ += ids.size() - done);
  for (; done < ids.size(); ++done) place(ids[done] = {index++, 1}, table, first_row + done);
}

void EntityIndex::take_back(std::span<const Entity> ids, std::size_t old_slots) {
  for (const Entity id : std::views::reverse(ids)) {
    unplace(id);
    id.index < old_slots ? free_ids_.push(id) : void(--slot_count_);
  }
}

void EntityIndex::cover(std::size_t slots) {
  check_limit(slots);
  slots_.cover(slots);
  view_ = {slots_.data(), std::min(slots_.size(), max_entities)};
}

}  // namespace tw::detail
