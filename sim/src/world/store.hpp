#pragma once

#include <map>
#include <memory>
#include <string>
#include <unordered_map>
#include <vector>

#include <tickwork/runtime/detail/drawn_ticker.hpp>
#include <tickwork/sim/detail/resource.hpp>
#include <tickwork/sim/detail/term.hpp>

#include "world/edit_watch.hpp"
#include "world/table.hpp"

namespace tw::detail {

class Selection;

/// Who may use the world through `World`'s own functions just now.
enum class Phase {
  between_ticks,
  exclusive,  ///< In a tick, while nothing else runs.
  iterating,  ///< In `World::each`, which allows reading alone.
  shared,     ///< In a tick, while systems may run side by side.
};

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

/// The storage behind a `World`: ids, tables and resources. It trusts its callers to come one at a time.
class Store {
 public:
  Store();
  ~Store();

  Phase phase = Phase::between_ticks;
  EditWatch edits;
  const Ticker* ticker = nullptr;  ///< The simulation that it belongs to.

  /// Throws on the thread that is drawing that simulation.
  void refuse_the_display() const;

  Location locate(Entity entity) const {
    if (entity.index >= slots_.size()) return {};
    const Slot& slot = slots_[entity.index];
    if (slot.generation != entity.generation || slot.table == no_table) return {};
    return {tables_[slot.table].get(), slot.row};
  }

  /// Throws if the entity is dead.
  Location locate_living(Entity entity) const;

  /// Null if the entity is dead or lacks the type.
  const std::byte* find(Entity entity, TypeId type) const;

  void prefetch_slot(Entity entity) const {
    if (entity.index < slots_.size()) __builtin_prefetch(&slots_[entity.index]);
  }

  std::size_t size() const { return size_; }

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

  EntityImage image() const;

  /// Its cost is in the chunks whose ids differ. What a failed tick left behind is forgotten.
  void restore(const EntityImage& image);

  /// Whether any entity died since the last call, and so may have left children.
  bool take_deaths() { return std::exchange(had_deaths_, false); }
  void note_death() { had_deaths_ = true; }

  /// In the order of their making, which never changes.
  std::span<const std::unique_ptr<Table>> tables() const { return tables_; }

  /// In the order of their types' names, which does not depend on how the world came to be as it is.
  std::span<Table* const> ordered_tables() const { return ordered_tables_; }

  /// The table of these types, in any order, without `Entity`.
  Table& table_of(std::vector<TypeId> types);

  /// The ids that will be given out next, the last first.
  std::span<const Entity> free_ids() const { return free_ids_; }
  std::size_t slot_count() const { return slots_.size(); }

  /// A selection that is kept for the next call with the same static `terms`.
  Selection& selection_of(std::span<const Term> terms);

  /// In the order of their names.
  const std::vector<Resource>& resources() const { return resources_; }
  void* add_resource(Resource resource);
  const Resource* find_resource(TypeId type) const;

  /// Whether the type is a resource that no entity has had as a component.
  bool is_only_a_resource(TypeId type) const;

  /// Whether the type has been a component or a resource here.
  bool has_seen(TypeId type) const { return names_.contains(type); }

  const std::shared_ptr<BlockPool>& pool() const { return pool_; }

 private:
  static constexpr std::uint32_t no_table = ~0U;

  struct Slot {
    std::uint32_t generation;
    std::uint32_t table;
    std::uint32_t row;
  };

  /// How the values of one spawn signature map to a table's columns.
  struct Recipe {
    Table* table;
    std::vector<std::size_t> offsets;  // For each column after the ids.
  };

  const std::string& name_of(TypeId type);
  const Recipe& recipe_for(std::span<const TypeId> types);
  Table& neighbour(Table& table, TypeId toggled);
  Entity new_id();
  void move(Entity entity, Location from, Table& to, const std::byte* added);
  void vacate(Location location);

  std::shared_ptr<BlockPool> pool_ = std::make_shared<BlockPool>();  // First, so that it outlives the tables.
  std::vector<std::unique_ptr<Table>> tables_;
  std::vector<Table*> ordered_tables_;
  std::vector<Slot> slots_;
  std::vector<Entity> free_ids_;
  std::size_t size_ = 0;
  std::vector<Entity> snapped_;
  bool had_deaths_ = false;
  std::vector<Resource> resources_;

  // Caches.
  std::unordered_map<TypeId, std::string> names_;
  std::unordered_map<const TypeId*, Recipe> recipes_;
  std::map<std::pair<const Table*, TypeId>, Table*> neighbours_;
  std::unordered_map<const Term*, std::unique_ptr<Selection>> selections_;
};

}  // namespace tw::detail
