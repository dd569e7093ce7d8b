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

Entity parent_of(const Entities& entities, Entity entity) {
  const std::byte* parent = entities.find(entity, type_id<Parent>);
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
void set_blend(Entities& entities, Entity entity, const T& from, const T& to) {
  if (!entities.find(entity, type_id<T>)) {
    if (from == T{} && to == T{}) return;
    entities.add(entity, type_id<T>, bytes_of(to));
  }
  const auto [table, row] = entities.locate(entity);
  table->find(type_id<T>)->place(row, table->rows_beside(row), bytes_of(to), bytes_of(from));
}

void check_ancestry(const Entities& entities, Entity child, Entity parent) {
  std::size_t depth = 0;
  for (Entity ancestor = parent; ancestor; ancestor = parent_of(entities, ancestor)) {
    // A chain that is longer than the world is large has a cycle farther up, which only a forged file can give.
    if (ancestor == child || ++depth > entities.size() + 1) {
      throw Error(fmt::format("entity {}:{} cannot be its own ancestor: detach one of the two first", child.index,
                              child.generation));
    }
  }
}

/// Gives a child whose parent is already dead the fate that it would have had a moment earlier.
void follow_dead_parent(Entities& entities, Entity child, Entity parent) {
  if (entities.locate(parent)) return;
  if (!entities.ticking()) {
    entities.despawn(child);
    despawn_orphans(entities);
  } else {
    entities.note_death();
  }
}

}  // namespace

Entity spawn_entity(Entities& entities, std::span<const TypeId> types, const std::byte* values) {
  const Entity entity = entities.spawn(types, values);
  if (std::ranges::find(types, type_id<Parent>) != types.end()) {
    const Entity parent = parent_of(entities, entity);
    if (!parent) {
      entities.remove(entity, type_id<Parent>);
      return entity;
    }
    try {
      check_ancestry(entities, entity, parent);
    } catch (const Error&) {
      entities.despawn(entity);
      throw;
    }
    follow_dead_parent(entities, entity, parent);
  }
  return entity;
}

void add_component(Entities& entities, Entity entity, TypeId type, const std::byte* value) {
  if (type != type_id<Parent>) {
    entities.add(entity, type, value);
    return;
  }
  Entity parent;
  std::memcpy(static_cast<void*>(&parent), value, sizeof parent);
  if (!parent) {
    remove_component(entities, entity, type);
    return;
  }
  if (parent == parent_of(entities, entity)) return;
  check_ancestry(entities, entity, parent);
  entities.add(entity, type, value);
  entities.snap(entity);  // Its earlier pose was relative to something else.
  follow_dead_parent(entities, entity, parent);
}

void remove_component(Entities& entities, Entity entity, TypeId type) {
  if (type == type_id<Parent> && entities.find(entity, type)) {
    const Pose from = world_pose(entities, entity, true);
    const Pose to = world_pose(entities, entity);
    set_blend(entities, entity, from.position, to.position);
    set_blend(entities, entity, from.rotation, to.rotation);
    set_blend(entities, entity, from.scale, to.scale);
  }
  entities.remove(entity, type);
}

void teleport_entity(Entities& entities, Entity entity, const Position& position) {
  entities.add(entity, type_id<Position>, bytes_of(position));
  entities.snap(entity);
}

void despawn_orphans(Entities& entities) {
  while (entities.take_deaths()) {
    for (Table* table : entities.tables().in_order()) {
      const TableColumn* parents = table->find(type_id<Parent>);
      for (std::size_t row = parents ? table->size() : 0; row-- > 0;) {
        if (!entities.locate(reinterpret_cast<const Parent*>(parents->at(row))->entity))
          entities.despawn(table->entity_at(row));
      }
    }
  }
}

Pose world_pose(const Entities& entities, Entity entity, bool at_tick_start) {
  Pose pose = local_pose(entities.locate_living(entity), at_tick_start);
  for (std::size_t depth = 0; depth < entities.size(); ++depth) {
    entity = parent_of(entities, entity);
    const Location parent = entities.locate(entity);
    if (!parent) break;
    pose = compose(local_pose(parent, at_tick_start), pose);
  }
  return pose;
}

}  // namespace tw::detail

std::optional<tw::Pose> tw::Poses::find(Entity entity) const {
  if (!entities_->locate(entity)) return std::nullopt;
  return detail::world_pose(*entities_, entity);
}
