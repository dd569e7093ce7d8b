#pragma once

#include <span>
#include <vector>

#include <tickwork/runtime/entity.hpp>

namespace tw::detail {

/// Gives out ids, and knows the table and the row of each living one.
class EntityIndex {
 public:
  static constexpr std::uint32_t no_table = ~0U;

  struct Slot {
    std::uint32_t generation;
    std::uint32_t table;
    std::uint32_t row;
  };

  /// Null if the entity is dead.
  const Slot* find(Entity entity) const {
    if (entity.index >= slots_.size()) return nullptr;
    const Slot& slot = slots_[entity.index];
    return slot.generation == entity.generation && slot.table != no_table ? &slot : nullptr;
  }

  void prefetch(Entity entity) const {
    if (entity.index < slots_.size()) __builtin_prefetch(&slots_[entity.index]);
  }

  /// An id that lives once it is placed.
  Entity allocate();
  void place(Entity entity, std::uint32_t table, std::size_t row) {
    slots_[entity.index] = {entity.generation, table, static_cast<std::uint32_t>(row)};
  }
  void unplace(Entity entity) { slots_[entity.index].table = no_table; }

  /// Unplaces an id, and lets its index be used again.
  void free(Entity entity);

  /// The ids that will be given out next, the last first.
  std::span<const Entity> free_ids() const { return free_ids_; }
  std::size_t slot_count() const { return slots_.size(); }

  /// Sets those two. Slots that remain keep their places.
  void restore(std::span<const Entity> free_ids, std::size_t slot_count);

 private:
  std::vector<Slot> slots_;
  std::vector<Entity> free_ids_;
};

}  // namespace tw::detail
