#include "world/entities.hpp"

#include <fmt/format.h>
#include <cstring>

#include <tickwork/runtime/error.hpp>
#include <tickwork/sim/query.hpp>

namespace tw::detail {

void throw_missing_component(Entity entity, TypeId type) {
  throw Error(fmt::format("entity {}:{} is dead or has no {}: use `find`, which gives null for that", entity.index,
                          entity.generation, type->name()));
}

Location Entities::locate_living(Entity entity) const {
  if (const Location location = locate(entity)) return location;
  throw Error(fmt::format("entity {}:{} is dead: ask `alive` first", entity.index, entity.generation));
}

const std::byte* Entities::find(Entity entity, TypeId type) const {
  const Location location = locate(entity);
  const TableColumn* column = location ? location.table->find(type) : nullptr;
  return column ? column->at(location.row) : nullptr;
}

Entity Entities::spawn(std::span<const TypeId> types, const std::byte* values) {
  const Archetypes::Recipe& recipe = tables_.recipe_for(types);
  Table& table = *recipe.table;
  const Entity entity = ids_.allocate();
  const std::size_t row = table.size();
  const std::span<TableColumn> columns = table.columns();
  columns[0].place(row, row % chunk_rows, reinterpret_cast<const std::byte*>(&entity), nullptr);
  for (std::size_t i = 1; i < columns.size(); ++i) {
    columns[i].place(row, row % chunk_rows, values + recipe.offsets[i - 1], nullptr);
  }
  table.grow();
  ids_.place(entity, table.index(), row);
  ++size_;
  if (ticking_) snapped_.push_back(entity);
  return entity;
}

bool Entities::despawn(Entity entity) {
  const Location location = locate(entity);
  if (!location) return false;
  vacate(location);
  ids_.free(entity);
  --size_;
  had_deaths_ = true;
  return true;
}

void Entities::add(Entity entity, TypeId type, const std::byte* value) {
  const Location location = locate_living(entity);
  if (type == type_id<Entity>) throw Error("an entity's id is no component to add: wrap it in a struct");
  if (location.table->find(type)) {
    std::memmove(edit(entity, type), value, type->size);
  } else {
    move(entity, location, tables_.neighbour(*location.table, type), value);
  }
}

void Entities::remove(Entity entity, TypeId type) {
  const Location location = locate_living(entity);
  if (type == type_id<Entity>) throw Error("an entity's id is no component to remove: despawn it");
  if (location.table->find(type)) move(entity, location, tables_.neighbour(*location.table, type), nullptr);
}

// NOLINTNEXTLINE(readability-make-member-function-const): it changes a table
std::byte* Entities::edit(Entity entity, TypeId type) {
  const auto [table, row] = locate(entity);
  TableColumn* column = table ? table->find(type) : nullptr;
  if (!column) throw_missing_component(entity, type);
  column->mark_changed();
  return column->edit(row / chunk_rows, table->rows_beside(row)) + row % chunk_rows * type->size;
}

void Entities::snap(Entity entity) {
  const auto [table, row] = locate_living(entity);
  table->snap(row);
  if (ticking_) snapped_.push_back(entity);
}

void Entities::begin_tick() {
  ticking_ = true;
  for (const auto& table : tables_.all()) {
    for (TableColumn& column : table->columns()) column.begin_tick();
  }
}

void Entities::end_tick() {
  for (const Entity entity : snapped_) {
    if (const auto [table, row] = locate(entity); table) table->snap(row);
  }
  snapped_.clear();
  for (const auto& table : tables_.all()) {
    for (TableColumn& column : table->columns()) column.end_tick(table->size());
  }
  ticking_ = false;
}

void Entities::move(Entity entity, Location from, Table& to, const std::byte* added) {
  const std::size_t row = to.size();
  for (TableColumn& column : to.columns()) {
    const TableColumn* old = from.table->find(column.type());
    column.place(row, row % chunk_rows, old ? old->at(from.row) : added, old ? old->before(from.row) : nullptr);
  }
  to.grow();
  vacate(from);
  ids_.place(entity, to.index(), row);
}

void Entities::vacate(Location location) {
  if (const Entity moved = location.table->remove(location.row))
    ids_.place(moved, location.table->index(), location.row);
}

}  // namespace tw::detail
