#pragma once

#include <optional>
#include <vector>

#include <tickwork/runtime/detail/values.hpp>

#include "world/archetypes.hpp"

namespace tw::detail {

/// Finds the entities whose value of one component has changed. It keeps a share in the blocks that the world had, as a
/// snapshot does, so a write goes to another block and only the chunks that were written are read.
class ChangeFinder {
 public:
  ChangeFinder(Archetypes& tables, const Component& component);

  /// Takes the current world as the baseline.
  void restart();

  void note_added(Entity entity, const std::byte* value);
  void note_removed(Entity entity);

  /// The initial values of the components that were added since the restart.
  Values& first_values() { return first_values_; }

  /// Compares the world with what it was.
  void find();

  /// Fills `merged` with the `Changed` events of `unread`, brought up to date with what was found.
  void merge(const Values& unread, Values& merged) const;

 private:
  struct Chunk {
    BlockRef ids;
    BlockRef values;
    std::size_t rows = 0;

    Entity id(std::size_t row) const { return reinterpret_cast<const Entity*>(ids->bytes)[row]; }
  };
  /// An entity and one of its values, in a block or among the first values.
  struct EntityValue {
    Entity entity;
    const std::byte* value;
  };
  struct Change {
    Entity entity;
    const std::byte* before;
    const std::byte* now;
  };
  /// A component was added, with one of the first values, or removed.
  struct StructuralChange {
    Entity entity;
    std::size_t number;  // Counts in chronological order.
    std::optional<std::size_t> first_value;
  };

  void compare(const Chunk& old, const Table* table, std::size_t chunk);
  void compare_in_place(const Chunk& old, const std::byte* values, std::size_t rows);
  void note_if_changed(Entity entity, const std::byte* before, const std::byte* now);
  const StructuralChange* last_structural_change(Entity entity) const;

  Archetypes& tables_;
  const Component& component_;
  const TypeDescription& type_;
  std::vector<std::vector<Chunk>> held_;              // By table.
  std::vector<StructuralChange> structural_changes_;  // In the order of ids and numbers, once `find` has begun.
  Values first_values_;

  // The results of `find`. The first two are for entities that have changed rows.
  std::vector<EntityValue> departures_;
  std::vector<EntityValue> arrivals_;
  std::vector<Change> changes_;
};

}  // namespace tw::detail
