#pragma once

#include <map>
#include <memory>
#include <unordered_map>
#include <vector>

#include "world/table.hpp"
#include "world/type_registry.hpp"

namespace tw::detail {

/// One table for each set of components that an entity has had. Tables are never removed, and never move.
class Archetypes {
 public:
  /// How the values of one spawn signature map to a table's columns.
  struct Recipe {
    Table* table;
    std::vector<std::size_t> offsets;  ///< For each column after the ids.
  };

  Archetypes(TypeRegistry& types, BlockPool& pool) : types_(types), pool_(pool) {}

  /// By `Table::index`.
  std::span<const std::unique_ptr<Table>> all() const { return tables_; }

  /// In the order of their types' names, which does not depend on how the world came to be as it is.
  std::span<Table* const> in_order() const { return in_order_; }

  /// The table of these types, in any order, without `Entity`.
  Table& table_of(std::vector<TypeId> types);

  /// The table that has `toggled` if `table` lacks it, and the other way round.
  Table& neighbour(Table& table, TypeId toggled);

  /// `types` must be static: its address is remembered.
  const Recipe& recipe_for(std::span<const TypeId> types);

  bool any_has(TypeId type) const;

 private:
  TypeRegistry& types_;
  BlockPool& pool_;
  std::vector<std::unique_ptr<Table>> tables_;
  std::vector<Table*> in_order_;
  std::unordered_map<const TypeId*, Recipe> recipes_;
  std::map<std::pair<const Table*, const void*>, Table*> neighbours_;  // By table and `TypeId::address`.
};

}  // namespace tw::detail
