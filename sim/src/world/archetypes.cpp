#include "world/archetypes.hpp"

#include <fmt/format.h>

#include <tickwork/runtime/error.hpp>

namespace tw::detail {

Table& Archetypes::table_of(std::vector<TypeId> types) {
  const auto name = [this](TypeId type) -> const std::string& { return types_.name_of(type); };
  std::ranges::sort(types, {}, name);
  types.insert(types.begin(), type_id<Entity>);
  for (const TypeId type : types) {
    const std::string& type_name = name(type);
    if (std::ranges::count(types, type) == 1) continue;
    throw Error(fmt::format("an entity can have only one {}: wrap the other in a struct of its own", type_name));
  }

  const auto comes_before = [&](const Table* table) {
    return std::ranges::lexicographical_compare(table->types(), types, {}, name, name);
  };
  const auto place = std::ranges::partition_point(in_order_, comes_before);
  if (place != in_order_.end() && std::ranges::equal((*place)->types(), types)) return **place;
  tables_.push_back(std::make_unique<Table>(static_cast<std::uint32_t>(tables_.size()), types, pool_));
  return **in_order_.insert(place, tables_.back().get());
}

Table& Archetypes::neighbour(Table& table, TypeId toggled) {
  Table*& known = neighbours_[{&table, toggled.address()}];
  if (!known) {
    std::vector<TypeId> types(table.types().begin() + 1, table.types().end());
    if (std::erase(types, toggled) == 0) types.push_back(toggled);
    known = &table_of(std::move(types));
  }
  return *known;
}

const Archetypes::Recipe& Archetypes::recipe_for(std::span<const TypeId> types) {
  if (const auto known = recipes_.find(types.data()); known != recipes_.end()) return known->second;
  Recipe recipe{&table_of({types.begin(), types.end()}), {}};
  for (const TypeId column : recipe.table->types().subspan(1)) {
    std::size_t offset = 0;
    for (auto type = types.begin(); *type != column; ++type) offset += (*type)->size;
    recipe.offsets.push_back(offset);
  }
  return recipes_[types.data()] = std::move(recipe);
}

bool Archetypes::any_has(TypeId type) const {
  return std::ranges::any_of(tables_, [type](const auto& table) { return table->find(type) != nullptr; });
}

}  // namespace tw::detail
