#pragma once

#include <map>
#include <memory>
#include <unordered_map>
#include <vector>

#include "world/table.hpp"

namespace tw::detail {

/// One table for each set of components that entities have, or lately had. Tables never move.
class Archetypes {
 public:
  /// How the values of one spawn signature map to a table's columns.
  struct SpawnLayout {
    Table* table;
    /// Where each column's value lies among the packed values. The entry for the ids is not used.
    std::vector<std::size_t> offsets;
    bool has_parent;
  };

  Archetypes(TypeRegistry& types, ComponentsByType& view, BlockPool& pool) : storage_{pool}, components_(types, view) {}

  Storage& storage() { return storage_; }
  Components& components() { return components_; }
  const Components& components() const { return components_; }

  /// Finds a table by `Table::index`. Returns null for 0, and for an index that is not in use.
  Table* at(std::uint32_t index) const { return tables_[index].get(); }
  std::size_t index_limit() const { return tables_.size(); }

  /// The tables that have rows, settled, in the order that systems visit them. If all tables are already settled this
  /// changes nothing, so any number of threads may then call it.
  std::span<Table* const> occupied() {
    settle();
    return occupied_;
  }

  void settle() {
    if (!storage_.unsettled.empty()) settle_tables();
  }

  /// Settling increments the first when `occupied` has changed, and the second when any rows were added or removed.
  std::uint64_t occupancy_version() const { return occupancy_version_; }
  std::uint64_t rows_version() const { return rows_version_; }

  /// `types` are in any order, without `Entity`. Throws if one is there twice.
  std::shared_ptr<const Archetype> archetype_of(std::span<const TypeId> types);
  Table& table_of(const std::shared_ptr<const Archetype>& archetype);

  /// The edge of the archetype graph that adds `toggled` if `table` lacks it, and otherwise removes it.
  Table::Edge edge(Table& table, Component& toggled) {
    for (const Table::Edge& known : table.edges()) {
      if (known.toggled == &toggled) return known;
    }
    return add_edge(table, toggled);
  }

  /// `types` must be static: its address is remembered.
  const SpawnLayout& spawn_layout_for(std::span<const TypeId> types) {
    return last_spawn_layout_ && types.data() == last_spawn_layout_->first ? last_spawn_layout_->second
                                                                           : find_spawn_layout(types);
  }

  /// Sets `Storage::format_1_order`.
  void use_format_1_order(bool use);

  /// Shrinks the blocks of tables that have shrunk, and drops the empty tables once they outnumber the rest.
  void trim_memory();

 private:
  using Signature = std::vector<Component*>;

  Signature signature_of(std::span<const TypeId> types);
  Table& table_of(Signature signature, std::shared_ptr<const Archetype> archetype = {});
  Table::Edge add_edge(Table& table, Component& toggled);
  const SpawnLayout& find_spawn_layout(std::span<const TypeId> types);
  void settle_tables();

  Storage storage_;
  Components components_;
  std::vector<std::unique_ptr<Table>> tables_{1};
  std::vector<std::uint32_t> free_indices_;  // Sorted with the lowest last.
  std::map<Signature, Table*> by_signature_;
  std::vector<Table*> occupied_;
  std::vector<bool> is_occupied_;  // By index.
  std::uint64_t occupancy_version_ = 0;
  std::uint64_t rows_version_ = 0;
  std::unordered_map<const TypeId*, SpawnLayout> spawn_layouts_;
  const decltype(spawn_layouts_)::value_type* last_spawn_layout_ = nullptr;
};

}  // namespace tw::detail
