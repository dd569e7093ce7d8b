#include "world/store.hpp"

#include <fmt/format.h>
#include <limits>

#include <tickwork/runtime/error.hpp>
#include <tickwork/sim/world.hpp>

#include "world/selection.hpp"

namespace tw::detail {

Store::Store() = default;
Store::~Store() = default;

void throw_missing_component(Entity entity, TypeId type) {
  throw Error(fmt::format("entity {}:{} is dead or has no {}: use `find`, which gives null for that", entity.index,
                          entity.generation, type->name()));
}

void Store::refuse_the_display() const {
  if (drawn_ticker == nullptr || drawn_ticker != ticker) return;
  throw Error(
      "a simulation cannot be used while its frame is drawn: read it through Stage::get and Stage::pose, and change it "
      "through Stage::post or Loop::between_ticks");
}

Location Store::locate_living(Entity entity) const {
  if (const Location location = locate(entity)) return location;
  throw Error(fmt::format("entity {}:{} is dead: ask `alive` first", entity.index, entity.generation));
}

const std::byte* Store::find(Entity entity, TypeId type) const {
  const Location location = locate(entity);
  const TableColumn* column = location ? location.table->find(type) : nullptr;
  return column ? column->at(location.row) : nullptr;
}

Entity Store::spawn(std::span<const TypeId> types, const std::byte* values) {
  const Recipe& recipe = recipe_for(types);
  Table& table = *recipe.table;
  const Entity entity = new_id();
  const std::size_t row = table.size();
  const std::span<TableColumn> columns = table.columns();
  columns[0].place(row, row % chunk_rows, reinterpret_cast<const std::byte*>(&entity), nullptr);
  for (std::size_t i = 1; i < columns.size(); ++i) {
    columns[i].place(row, row % chunk_rows, values + recipe.offsets[i - 1], nullptr);
  }
  table.grow();
  slots_[entity.index] = {entity.generation, table.index(), static_cast<std::uint32_t>(row)};
  ++size_;
  if (phase != Phase::between_ticks) snapped_.push_back(entity);
  return entity;
}

bool Store::despawn(Entity entity) {
  const Location location = locate(entity);
  if (!location) return false;
  vacate(location);
  slots_[entity.index].table = no_table;
  // An index whose generations are used up is retired, so that no id is ever given out twice.
  if (entity.generation != std::numeric_limits<std::uint32_t>::max()) {
    free_ids_.push_back({entity.index, entity.generation + 1});
  }
  --size_;
  had_deaths_ = true;
  return true;
}

void Store::add(Entity entity, TypeId type, const std::byte* value) {
  const Location location = locate_living(entity);
  if (type == type_id<Entity>) throw Error("an entity's id is no component to add: wrap it in a struct");
  if (location.table->find(type)) {
    std::memmove(edit(entity, type), value, type->size);
  } else {
    move(entity, location, neighbour(*location.table, type), value);
  }
}

void Store::remove(Entity entity, TypeId type) {
  const Location location = locate_living(entity);
  if (type == type_id<Entity>) throw Error("an entity's id is no component to remove: despawn it");
  if (location.table->find(type)) move(entity, location, neighbour(*location.table, type), nullptr);
}

// NOLINTNEXTLINE(readability-make-member-function-const): it changes a table
std::byte* Store::edit(Entity entity, TypeId type) {
  const auto [table, row] = locate(entity);
  TableColumn* column = table ? table->find(type) : nullptr;
  if (!column) throw_missing_component(entity, type);
  column->mark_changed();
  return column->edit(row / chunk_rows, table->rows_beside(row)) + row % chunk_rows * type->size;
}

void Store::snap(Entity entity) {
  const auto [table, row] = locate_living(entity);
  table->snap(row);
  if (phase != Phase::between_ticks) snapped_.push_back(entity);
}

void Store::begin_tick() {
  for (const auto& table : tables_) {
    for (TableColumn& column : table->columns()) column.begin_tick();
  }
}

void Store::end_tick() {
  for (const Entity entity : snapped_) {
    if (const auto [table, row] = locate(entity); table) table->snap(row);
  }
  snapped_.clear();
}

Table& Store::table_of(std::vector<TypeId> types) {
  const auto name = [this](TypeId type) -> const std::string& { return name_of(type); };
  std::ranges::sort(types, {}, name);
  types.insert(types.begin(), type_id<Entity>);
  for (const TypeId type : types) {
    if (std::ranges::count(types, type) == 1) continue;
    throw Error(fmt::format("an entity can have only one {}: wrap the other in a struct of its own", name_of(type)));
  }

  const auto comes_before = [&](const Table* table) {
    return std::ranges::lexicographical_compare(table->types(), types, {}, name, name);
  };
  const auto place = std::ranges::partition_point(ordered_tables_, comes_before);
  if (place != ordered_tables_.end() && std::ranges::equal((*place)->types(), types)) return **place;
  tables_.push_back(std::make_unique<Table>(static_cast<std::uint32_t>(tables_.size()), types, *pool_));
  return **ordered_tables_.insert(place, tables_.back().get());
}

Selection& Store::selection_of(std::span<const Term> terms) {
  std::unique_ptr<Selection>& selection = selections_[terms.data()];
  if (!selection) selection = std::make_unique<Selection>(*this, terms, nullptr, Simd::baseline);
  return *selection;
}

void* Store::add_resource(Resource resource) {
  const std::string& name = name_of(resource.type);
  if (find_resource(resource.type)) {
    throw Error(fmt::format("the world already has a resource {}: change it through `resource`", name));
  }
  const auto place =
      std::ranges::partition_point(resources_, [&](const Resource& other) { return name_of(other.type) < name; });
  return resources_.insert(place, std::move(resource))->object.get();
}

const Resource* Store::find_resource(TypeId type) const {
  const auto found = std::ranges::find(resources_, type, &Resource::type);
  return found == resources_.end() ? nullptr : &*found;
}

bool Store::is_only_a_resource(TypeId type) const {
  return find_resource(type) != nullptr &&
         std::ranges::none_of(tables_, [type](const auto& table) { return table->find(type) != nullptr; });
}

/// Names put things in order and stand for types in files, so no two types may share one.
const std::string& Store::name_of(TypeId type) {
  if (const auto known = names_.find(type); known != names_.end()) return known->second;
  std::string name = type->name();
  for (const auto& [other, other_name] : names_) {
    if (other_name != name) continue;
    throw Error(
        fmt::format("two types are called {}: give one a `static constexpr std::string_view stable_name`", name));
  }
  return names_[type] = std::move(name);
}

const Store::Recipe& Store::recipe_for(std::span<const TypeId> types) {
  if (const auto known = recipes_.find(types.data()); known != recipes_.end()) return known->second;
  Recipe recipe{&table_of({types.begin(), types.end()}), {}};
  for (const TypeId column : recipe.table->types().subspan(1)) {
    std::size_t offset = 0;
    for (auto type = types.begin(); *type != column; ++type) offset += (*type)->size;
    recipe.offsets.push_back(offset);
  }
  return recipes_[types.data()] = std::move(recipe);
}

/// The table that has `toggled` if `table` lacks it, and the other way round.
Table& Store::neighbour(Table& table, TypeId toggled) {
  Table*& known = neighbours_[{&table, toggled}];
  if (!known) {
    std::vector<TypeId> types(table.types().begin() + 1, table.types().end());
    if (std::erase(types, toggled) == 0) types.push_back(toggled);
    known = &table_of(std::move(types));
  }
  return *known;
}

Entity Store::new_id() {
  if (!free_ids_.empty()) {
    const Entity entity = free_ids_.back();
    free_ids_.pop_back();
    return entity;
  }
  if (slots_.size() >= max_entities) throw Error(fmt::format("a world holds at most {} entities", max_entities));
  slots_.push_back({1, no_table, 0});
  return {static_cast<std::uint32_t>(slots_.size() - 1), 1};
}

void Store::move(Entity entity, Location from, Table& to, const std::byte* added) {
  const std::size_t row = to.size();
  for (TableColumn& column : to.columns()) {
    const TableColumn* old = from.table->find(column.type());
    column.place(row, row % chunk_rows, old ? old->at(from.row) : added, old ? old->before(from.row) : nullptr);
  }
  to.grow();
  vacate(from);
  slots_[entity.index] = {entity.generation, to.index(), static_cast<std::uint32_t>(row)};
}

void Store::vacate(Location location) {
  if (const Entity moved = location.table->remove(location.row)) {
    slots_[moved.index].row = static_cast<std::uint32_t>(location.row);
  }
}

}  // namespace tw::detail
