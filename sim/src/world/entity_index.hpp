#pragma once

#include <tickwork/sim/detail/directory.hpp>

#include "world/free_ids.hpp"
#include "world/zeroed_array.hpp"

namespace tw::detail {

/// Gives out ids, and knows the table and the row of each living one.
class EntityIndex {
 public:
  /// Keeps `view` up to date.
  explicit EntityIndex(SlotView& view) : view_(view) {}

  const SlotView& slots() const { return view_; }

  /// Returns a new id, which counts as alive once it is placed.
  Entity allocate() {
    if (!free_ids_.empty()) return free_ids_.pop();
    if (slot_count_ >= view_.count) cover(slot_count_ + 1);
    return {static_cast<std::uint32_t>(slot_count_++), 1};
  }

  /// Makes room for `count` more. Throws if that is more than a world holds.
  void reserve(std::size_t count);

  /// Allocates ids that have been reserved, and places them in consecutive rows.
  void allocate(std::span<Entity> ids, std::uint32_t table, std::size_t first_row);

  /// Undoes the allocating of the latest ids. Those whose index is below `old_slots` came from the free list.
  void take_back(std::span<const Entity> ids, std::size_t old_slots);

  void place(Entity entity, std::uint32_t table, std::size_t row) {
    slots_[entity.index] = {entity.generation, table, static_cast<std::uint32_t>(row)};
  }
  void unplace(Entity entity) { slots_[entity.index] = {}; }

  /// Unplaces an id, and lets its index be used again. One whose generations are used up is retired instead, so that
  /// no id is ever given out twice.
  void free(Entity entity) {
    unplace(entity);
    if (entity.generation != UINT32_MAX) free_ids_.push({entity.index, entity.generation + 1});
  }

  /// The living entity of an index.
  Entity at(std::uint32_t index) const { return {index, slots_[index].generation}; }

  /// The free list, sealed so that it is cheap to copy.
  const FreeIds& free_ids();

  /// How many indices were ever used.
  std::size_t slot_count() const { return slot_count_; }

  /// Sets the free list and the slot count. The slots themselves do not change.
  void restore(const FreeIds& free_ids, std::size_t slot_count);

  void release_free_slots() const { slots_.release_zeros(); }

 private:
  void cover(std::size_t slots);

  SlotView& view_;
  ZeroedArray<Slot> slots_;
  std::size_t slot_count_ = 0;
  FreeIds free_ids_;
};

}  // namespace tw::detail
