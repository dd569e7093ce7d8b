#include "world/hierarchy.hpp"

#include <fmt/format.h>
#include <cstring>

#include <tickwork/runtime/error.hpp>
#include <tickwork/sim/query.hpp>

namespace tw::detail {
namespace {

template <class T>
const std::byte* bytes_of(const T& value) {
  return reinterpret_cast<const std::byte*>(&value);
}

Entity parent_of(const Store& store, Entity entity) {
  const std::byte* parent = store.find(entity, type_id<Parent>);
  return parent ? reinterpret_cast<const Parent*>(parent)->entity : Entity{};
}

template <class T>
T read_or_default(Location location, bool at_tick_start) {
  const TableColumn* column = location.table->find(type_id<T>);
  if (!column) return {};
  return *reinterpret_cast<const T*>(at_tick_start ? column->before(location.row) : column->at(location.row));
}

Pose local_pose(Location location, bool at_tick_start) {
  return {read_or_default<Position>(location, at_tick_start), read_or_default<Rotation>(location, at_tick_start),
          read_or_default<Scale>(location, at_tick_start)};
}

/// Sets both ends of a component's blend. An entity that lacks the component gains it only if it matters.
template <class T>
void set_blend(Store& store, Entity entity, const T& from, const T& to) {
  if (!store.find(entity, type_id<T>)) {
    if (from == T{} && to == T{}) return;
    store.add(entity, type_id<T>, bytes_of(to));
  }
  const auto [table, row] = store.locate(entity);
  table->find(type_id<T>)->place(row, table->rows_beside(row), bytes_of(to), bytes_of(from));
}

void check_ancestry(const Store& store, Entity child, Entity parent) {
  int depth = 0;
  for (Entity ancestor = parent; ancestor; ancestor = parent_of(store, ancestor)) {
    if (ancestor == child) {
      throw Error(fmt::format("entity {}:{} cannot be its own ancestor: detach one of the two first", child.index,
                              child.generation));
    }
    if (++depth > max_hierarchy_depth)
      throw Error(fmt::format("a hierarchy can be at most {} deep", max_hierarchy_depth));
  }
}

/// Gives a child whose parent is already dead the fate that it would have had a moment earlier.
void follow_dead_parent(Store& store, Entity child, Entity parent) {
  if (store.locate(parent)) return;
  if (store.phase == Phase::between_ticks) {
    store.despawn(child);
    despawn_orphans(store);
  } else {
    store.note_death();
  }
}

}  // namespace

Entity spawn_entity(Store& store, std::span<const TypeId> types, const std::byte* values) {
  const Entity entity = store.spawn(types, values);
  if (std::ranges::find(types, type_id<Parent>) != types.end()) {
    const Entity parent = parent_of(store, entity);
    try {
      check_ancestry(store, entity, parent);
    } catch (const Error&) {
      store.despawn(entity);
      throw;
    }
    follow_dead_parent(store, entity, parent);
  }
  return entity;
}

void add_component(Store& store, Entity entity, TypeId type, const std::byte* value) {
  if (type != type_id<Parent>) {
    store.add(entity, type, value);
    return;
  }
  Entity parent;
  std::memcpy(static_cast<void*>(&parent), value, sizeof parent);
  if (parent && parent == parent_of(store, entity)) return;
  check_ancestry(store, entity, parent);
  store.add(entity, type, value);
  store.snap(entity);  // Its earlier pose was relative to something else.
  follow_dead_parent(store, entity, parent);
}

void remove_component(Store& store, Entity entity, TypeId type) {
  if (type == type_id<Parent> && store.find(entity, type)) {
    const Pose from = world_pose(store, entity, true);
    const Pose to = world_pose(store, entity);
    set_blend(store, entity, from.position, to.position);
    set_blend(store, entity, from.rotation, to.rotation);
    set_blend(store, entity, from.scale, to.scale);
  }
  store.remove(entity, type);
}

void teleport_entity(Store& store, Entity entity, const Position& position) {
  store.add(entity, type_id<Position>, bytes_of(position));
  store.snap(entity);
}

void despawn_orphans(Store& store) {
  while (store.take_deaths()) {
    for (Table* table : store.ordered_tables()) {
      const TableColumn* parents = table->find(type_id<Parent>);
      for (std::size_t row = parents ? table->size() : 0; row-- > 0;) {
        if (!store.locate(reinterpret_cast<const Parent*>(parents->at(row))->entity))
          store.despawn(table->entity_at(row));
      }
    }
  }
}

Pose world_pose(const Store& store, Entity entity, bool at_tick_start) {
  Pose pose = local_pose(store.locate_living(entity), at_tick_start);
  for (int depth = 0; depth < max_hierarchy_depth; ++depth) {
    entity = parent_of(store, entity);
    const Location parent = store.locate(entity);
    if (!parent) break;
    pose = compose(local_pose(parent, at_tick_start), pose);
  }
  return pose;
}

}  // namespace tw::detail

std::optional<tw::Pose> tw::Poses::find(Entity entity) const {
  if (!store_->locate(entity)) return std::nullopt;
  return detail::world_pose(*store_, entity);
}
