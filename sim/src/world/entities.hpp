#pragma once

#include <vector>

#include "world/archetypes.hpp"
#include "world/entity_index.hpp"

namespace tw::detail {

/// Where an entity's components are.
struct Location {
  Table* table = nullptr;  ///< Null for a dead entity.
  std::size_t row = 0;

  explicit operator bool() const { return table != nullptr; }
};

/// All entities at one moment.
struct EntityImage {
  std::vector<TableImage> tables;  ///< Those that are not empty, in the order of their types' names.
  std::vector<Entity> free_ids;
  std::size_t slot_count = 0;
};

/// Keeps ids and rows in step as entities come, change and go. It trusts its callers to come one at a time.
class Entities {
 public:
  Entities(TypeRegistry& types, BlockPool& pool) : tables_(types, pool) {}

  const EntityIndex& ids() const { return ids_; }
  Archetypes& tables() { return tables_; }
  const Archetypes& tables() const { return tables_; }
  std::size_t size() const { return size_; }

  Location locate(Entity entity) const {
    const EntityIndex::Slot* slot = ids_.find(entity);
    return slot ? Location{tables_.all()[slot->table].get(), slot->row} : Location{};
  }

  /// Throws if the entity is dead.
  Location locate_living(Entity entity) const;

  /// Null if the entity is dead or lacks the type.
  const std::byte* find(Entity entity, TypeId type) const;

  /// `values` holds one of each of `types`, without gaps. `types` must be static: its address is remembered.
  Entity spawn(std::span<const TypeId> types, const std::byte* values);

  bool despawn(Entity entity);
  void add(Entity entity, TypeId type, const std::byte* value);
  void remove(Entity entity, TypeId type);
  std::byte* edit(Entity entity, TypeId type);

  /// Has the entity drawn as it is at the end of this tick, with no blend.
  void snap(Entity entity);

  void begin_tick();
  void end_tick();
  bool ticking() const { return ticking_; }

  /// Whether any entity died since the last call, and so may have left children.
  bool take_deaths() { return std::exchange(had_deaths_, false); }
  void note_death() { had_deaths_ = true; }

  EntityImage image() const;

  /// Its cost is in the chunks whose ids differ. What a failed tick left behind is forgotten.
  void restore(const EntityImage& image);

 private:
  void move(Entity entity, Location from, Table& to, const std::byte* added);
  void vacate(Location location);

  EntityIndex ids_;
  Archetypes tables_;
  std::size_t size_ = 0;
  std::vector<Entity> snapped_;
  bool ticking_ = false;
  bool had_deaths_ = false;
};

}  // namespace tw::detail
