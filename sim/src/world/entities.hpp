#pragma once

#include <tickwork/runtime/detail/compiler.hpp>
#include <tickwork/sim/detail/term.hpp>

#include "world/archetypes.hpp"
#include "world/children.hpp"
#include "world/entity_index.hpp"
#include "world/reactions.hpp"
#include "world/row_log.hpp"

namespace tw::detail {

/// Where an entity's components are.
struct Location {
  Table* table = nullptr;  ///< Null for a dead entity.
  std::size_t row = 0;

  explicit operator bool() const { return table != nullptr; }
};

/// All entities at one moment.
struct EntityImage {
  std::vector<TableImage> tables;  ///< The tables that are not empty.
  FreeIds free_ids;
  std::size_t slot_count = 0;
  bool format_1_order = false;  ///< As in `Storage`.
};

/// Keeps ids and rows consistent as entities are spawned, changed and despawned. Only one thread at a time may change
/// it. A value that is passed in must not point into the world.
class Entities {
 public:
  /// Keeps `directory` up to date.
  Entities(TypeRegistry& types, BlockPool& pool, Directory& directory)
      : ids_(directory.slots), tables_(types, directory.components, pool), log_(pool) {}

  EntityIndex& ids() { return ids_; }
  Archetypes& tables() { return tables_; }
  Children& children() { return children_; }
  Reactions& reactions() { return reactions_; }
  std::size_t size() const { return size_; }

  TICKWORK_ALWAYS_INLINE Location locate(Entity entity) const {
    const Slot slot = ids_.slots().find(entity);
    return {tables_.at(slot.table), slot.row};
  }

  /// Throws if the entity is dead.
  Location locate_living(Entity entity) const {
    const Location location = locate(entity);
    if (!location) throw_dead(entity);
    return location;
  }

  /// Null if the table lacks the type. As `Component::column_in`.
  TableColumn* column(const Table& table, TypeId type) const {
    const Component* component = tables_.components().find(type);
    return component ? component->column_in(table.index()) : nullptr;
  }

  /// Null if the entity is dead or lacks the type.
  const std::byte* find(Entity entity, TypeId type) const;

  std::byte* edit(Entity entity, TypeId type);

  /// Returns `Entity{}` if the entity is dead or has no parent.
  Entity parent_of(Entity child) const;

  /// In the order of their ids.
  std::vector<Entity> children_of(Entity parent) const;

  /// `values` holds one of each of the layout's types, packed.
  Entity spawn(const Archetypes::SpawnLayout& layout, const std::byte* values) {
    return reactions_.empty() ? spawn_row(layout, values) : spawn_and_report(layout, values);
  }

  /// Spawns `count` entities, at most one chunk at a time. `fill` finds their ids in `Call::in[0]`, and writes each of
  /// `types` through `Call::out`. If it throws, it leaves in `Call::rows` how many it has finished.
  void spawn_many(std::span<const TypeId> types, std::size_t count, FunctionRef<void(Call&)> fill);

  bool despawn(Entity entity);
  void add(Entity entity, TypeId type, const std::byte* value);
  void remove(Entity entity, TypeId type);

  /// From now on `spawn`, `despawn`, `add` and `remove` settle ids and rows at once, but leave the components to be
  /// moved in batches. Their values must last until `stop_deferring`, and no component may be used before then.
  void start_deferring(Jobs& jobs) { deferring_ = &jobs; }
  void stop_deferring();
  bool deferring() const { return deferring_ != nullptr; }

  /// Turns off interpolation for the entity in this tick, so that it is drawn as it is at the end of the tick.
  void snap(Entity entity);

  /// The entities that the last tick spawned or snapped. Some may be dead.
  std::span<const Entity> snapped() const { return {snapped_.begin(), snapped_.end()}; }

  void begin_tick(Jobs& jobs);
  void end_tick(Jobs& jobs);
  bool ticking() const { return ticking_ != nullptr; }

  /// Releases the memory that dead entities and empty tables have left. Components may move.
  void trim_memory();

  EntityImage image();

  /// The cost depends on the chunks whose ids or parents differ. What a failed tick left behind is forgotten.
  void restore(const EntityImage& image);

 private:
  [[noreturn]] static void throw_dead(Entity entity);
  /// Whether a reaction watches a change. If so, deferred moves are applied first, so that components can be read.
  TICKWORK_ALWAYS_INLINE bool must_report(const auto& changed) {
    if (reactions_.empty() || !reactions_.watches(changed)) [[likely]]
      return false;
    stop_deferring();
    return true;
  }
  Entity spawn_row(const Archetypes::SpawnLayout& layout, const std::byte* values);
  Entity spawn_and_report(const Archetypes::SpawnLayout& layout, const std::byte* values);
  void move(Entity entity, Location from, Table::Edge edge, const std::byte* added);
  void vacate(Location location);
  void open_for_gap(Table& table, std::size_t chunk);
  TICKWORK_ALWAYS_INLINE RowLog::Step vacate_later(Location location);
  TICKWORK_ALWAYS_INLINE void log(RowLog::Route route, RowLog::Step step) {
    log_.add(route, step);
    if (log_.full()) log_.play(*deferring_);
  }
  void snap_at_end_of_tick(Entity entity);

  EntityIndex ids_;
  Archetypes tables_;
  Children children_;
  Reactions reactions_{tables_};
  RowLog log_;
  Jobs* deferring_ = nullptr;
  std::size_t size_ = 0;
  std::size_t most_entities_ = 0;  // The peak since free slots were last released.
  PooledVector<Entity> snapped_{tables_.storage().pool};
  Jobs* ticking_ = nullptr;  // The threads of the tick that is running.
};

/// Fewer changes than this are not worth deferring.
inline constexpr std::size_t min_batch = 32;

/// Calls `change`, which may start deferring, and then applies whatever is deferred, even if `change` throws.
void in_batch(Entities& entities, const auto& change) {
  try {
    change();
  } catch (...) {
    entities.stop_deferring();
    throw;
  }
  entities.stop_deferring();
}

}  // namespace tw::detail
