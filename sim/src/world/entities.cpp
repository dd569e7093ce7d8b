#include "world/entities.hpp"

#include <fmt/format.h>

#include <tickwork/runtime/error.hpp>
#include <tickwork/sim/query.hpp>

#include "id_text.hpp"
#include "world/parallel_for_batched.hpp"

namespace tw::detail {
namespace {

constexpr std::uint32_t narrow(std::size_t row) { return static_cast<std::uint32_t>(row); }

void refuse_if_provisional(Entity entity) {
  if (is_provisional(entity))
    throw Error("an entity that Commands spawns is not there until the commands are carried out");
}

}  // namespace

void throw_missing_component(Entity entity, TypeId type) {
  refuse_if_provisional(entity);
  throw Error(fmt::format("entity {} is dead or has no {}: use `find`, which gives null for that", id_text(entity),
                          type->name()));
}

void Entities::throw_dead(Entity entity) {
  refuse_if_provisional(entity);
  throw Error(fmt::format("entity {} is dead: ask `alive` first", id_text(entity)));
}

const std::byte* Entities::find(Entity entity, TypeId type) const {
  const auto [table, row] = locate(entity);
  const TableColumn* found = table ? column(*table, type) : nullptr;
  return found ? found->address(row, type->size) : nullptr;
}

// NOLINTNEXTLINE(readability-make-member-function-const): it changes a table
std::byte* Entities::edit(Entity entity, TypeId type) {
  const auto [table, row] = locate(entity);
  TableColumn* found = table ? column(*table, type) : nullptr;
  if (!found) throw_missing_component(entity, type);
  if (type->size > 0) found->edit(row / chunk_rows, table->rows_to_keep(row / chunk_rows));
  return found->address(row, type->size);
}

Entity Entities::parent_of(Entity child) const {
  const std::byte* parent = find(child, type_id<Parent>);
  return parent ? reinterpret_cast<const Parent*>(parent)->entity : Entity{};
}

std::vector<Entity> Entities::children_of(Entity parent) const {
  std::vector<Entity> children;
  if (locate(parent))
    children_.for_each(parent.index, [&](std::uint32_t child) { children.push_back(ids_.at(child)); });
  std::ranges::sort(children);
  return children;
}

Entity Entities::spawn_and_report(const Archetypes::SpawnLayout& layout, const std::byte* values) {
  const bool reports = must_report(*layout.table);
  const Entity entity = spawn_row(layout, values);
  if (reports) reactions_.note_spawns(*layout.table, layout.table->size() - 1, 1);
  return entity;
}

Entity Entities::spawn_row(const Archetypes::SpawnLayout& layout, const std::byte* values) {
  Table& table = *layout.table;
  const Entity entity = ids_.allocate();
  const std::size_t row = table.push_back(entity);
  ids_.place(entity, table.index(), row);
  ++size_;
  snap_at_end_of_tick(entity);
  if (deferring_) {
    log({.to = &table, .offsets = layout.offsets.data()}, {.to_row = narrow(row), .values = values});
  } else {
    const std::size_t* offset = layout.offsets.data();
    for (TableColumn& column : table.columns().subspan(1)) column.fill_row(row, values + *++offset);
  }
  return entity;
}

void Entities::spawn_many(std::span<const TypeId> types, std::size_t count, FunctionRef<void(Call&)> fill) {
  Table& table = *tables_.spawn_layout_for(types).table;
  ids_.reserve(count);
  for (Call call{.rows = 0}; call.first_row < count; call.first_row += call.rows) {
    call.rows = table.make_room(count - call.first_row);
    const std::size_t first = table.size();
    const std::size_t old_slots = ids_.slot_count();
    const std::span<Entity> ids = table.next_ids(call.rows);
    ids_.allocate(ids, table.index(), first);
    call.in[0] = ids.data();
    for (std::size_t i = 0; i < types.size(); ++i)
      call.out[i] = column(table, types[i])->address(first, types[i]->size);

    const auto add_filled_rows = [&] {
      table.extend(call.rows);
      for (TableColumn& column : table.columns()) column.fill_before(first, column.at(first), call.rows);
      size_ += call.rows;
      if (must_report(table)) reactions_.note_spawns(table, first, call.rows);
      if (ticking_) std::ranges::copy(ids.first(call.rows), snapped_.extend(call.rows));
    };
    try {
      fill(call);
    } catch (...) {
      ids_.take_back(ids.subspan(call.rows), old_slots);
      add_filled_rows();
      throw;
    }
    add_filled_rows();
  }
}

bool Entities::despawn(Entity entity) {
  const Location location = locate(entity);
  if (!location) return false;
  if (must_report(*location.table)) reactions_.note_despawn(*location.table, location.row);
  if (deferring_) {
    log({.from = location.table}, vacate_later(location));
  } else {
    vacate(location);
  }
  ids_.free(entity);
  most_entities_ = std::max(most_entities_, size_--);
  if (!children_.empty()) children_.remove(entity.index);
  return true;
}

void Entities::add(Entity entity, TypeId type, const std::byte* value) {
  const Location location = locate_living(entity);
  Component& component = tables_.components().of(type);
  TableColumn* present = component.column_in(location.table->index());
  if (!present) {
    const bool reports = must_report(component);
    const Table::Edge edge = tables_.edge(*location.table, component);
    move(entity, location, edge, value);
    if (reports) reactions_.note_added(component, *edge.table, edge.table->size() - 1);
  } else if (type == type_id<Entity>) {
    throw Error("an entity's id is no component to add: wrap it in a struct");
  } else if (component.is_tag()) {
    return;
  } else if (deferring_) {
    log({.to = location.table, .assigned = &component}, {.to_row = narrow(location.row), .values = value});
  } else {
    present->edit(location.row / chunk_rows, location.table->rows_to_keep(location.row / chunk_rows));
    present->set(location.row, value);
  }
}

void Entities::remove(Entity entity, TypeId type) {
  const Location location = locate_living(entity);
  Component* component = tables_.components().find(type);
  if (!component || !component->in(location.table->index())) return;
  if (component == location.table->components()[0]) throw Error("an entity's id is no component to remove: despawn it");
  if (must_report(*component)) reactions_.note_removed(*component, *location.table, location.row);
  move(entity, location, tables_.edge(*location.table, *component), nullptr);
}

void Entities::stop_deferring() {
  if (Jobs* jobs = std::exchange(deferring_, nullptr)) log_.play(*jobs);
}

void Entities::move(Entity entity, Location from, Table::Edge edge, const std::byte* added) {
  Table& to = *edge.table;
  const std::size_t row = to.push_back(entity);
  ids_.place(entity, to.index(), row);
  if (deferring_) {
    RowLog::Step step = vacate_later(from);
    step.to_row = narrow(row);
    step.values = added;
    log({from.table, &to}, step);
    return;
  }

  const TableColumn* source = from.table->columns().data();
  const std::span<TableColumn> columns = to.columns();
  for (std::size_t i = 1; i < columns.size(); ++i) {
    if (i == edge.column && added) {
      columns[i].fill_row(row, added);
      continue;
    }
    source += i == edge.column ? 2 : 1;
    columns[i].copy_row(row, *source, from.row);
  }
  vacate(from);
}

/// Swap-remove: moves the table's last row into the gap.
void Entities::vacate(Location location) {
  const auto [table, row] = location;
  table->pop_back();
  const std::size_t last = table->size();
  if (row == last) return;
  if (!table->is_open(row / chunk_rows)) open_for_gap(*table, row / chunk_rows);
  const Entity moved = table->entity_at(last);
  table->set_entity(row, moved);
  ids_.place(moved, table->index(), row);
  for (TableColumn& column : table->columns().subspan(1)) column.copy_row(row, column, last);
}

/// Opening copies what a snapshot shares. Where all chunks will need that, all threads do it at once.
void Entities::open_for_gap(Table& table, std::size_t chunk) {
  if (ticking_ && table.expects_gaps_everywhere())
    parallel_for_batched(*ticking_, table.chunk_count(), 4, [&table](std::size_t each) { table.open(each); });
  table.open(chunk);
}

/// Like `vacate`, but moves only the id. Returns the step that the log needs to move the components.
inline RowLog::Step Entities::vacate_later(Location location) {
  const auto [table, row] = location;
  table->pop_back();
  const std::size_t last = table->size();
  if (!table->is_open(last / chunk_rows)) {
    log_.open_chunks(*deferring_);  // The log may hold some of this chunk's ids.
    table->open(last / chunk_rows);
  }
  if (row != last) {
    if (constexpr std::size_t ahead = 8; last >= ahead) ids_.slots().prefetch(table->entity_at(last - ahead));
    const Entity moved = table->entity_at(last);
    ids_.place(moved, table->index(), row);
    if (table->is_open(row / chunk_rows)) {
      table->set_entity(row, moved);
    } else {
      log_.set_entity(*table, row, moved);
    }
  }
  return {narrow(row), narrow(last)};
}

void Entities::snap(Entity entity) {
  const auto [table, row] = locate_living(entity);
  table->snap(row);
  snap_at_end_of_tick(entity);
}

void Entities::snap_at_end_of_tick(Entity entity) {
  if (ticking_) snapped_.push_back(entity);
}

}  // namespace tw::detail
