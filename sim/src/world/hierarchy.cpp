#include "world/hierarchy.hpp"

#include <fmt/format.h>

#include <tickwork/runtime/detail/ancestry.hpp>
#include <tickwork/runtime/error.hpp>
#include <tickwork/sim/query.hpp>

#include "id_text.hpp"
#include "world/auto_despawn.hpp"

namespace tw::detail {
namespace {

template <class T>
const std::byte* bytes_of(const T& value) {
  return reinterpret_cast<const std::byte*>(&value);
}

template <class T>
T read_or_default(const Entities& entities, Location location, bool at_tick_start) {
  const TableColumn* column = entities.column(*location.table, type_id<T>);
  if (!column) return {};
  return *reinterpret_cast<const T*>(at_tick_start ? column->before(location.row) : column->at(location.row));
}

/// The world as `pose_in_world` walks it.
struct EntityTree {
  Pose local(Entity entity) const {
    const Location location = entities.locate_living(entity);
    return {read_or_default<Position>(entities, location, at_tick_start),
            read_or_default<Rotation>(entities, location, at_tick_start),
            read_or_default<Scale>(entities, location, at_tick_start)};
  }
  std::optional<Entity> parent(Entity entity) const {
    const Entity found = entities.parent_of(entity);
    return entities.locate(found) ? std::optional(found) : std::nullopt;
  }
  std::size_t size() const { return entities.size(); }

  const Entities& entities;
  bool at_tick_start;
};

/// Sets both ends of a component's blend. An entity that lacks the component gains it only if it matters.
template <class T>
void set_blend(Entities& entities, Entity entity, const T& from, const T& to) {
  if (!entities.find(entity, type_id<T>) && from == T{} && to == T{}) return;
  entities.add(entity, type_id<T>, bytes_of(to));
  const auto [table, row] = entities.locate(entity);
  entities.column(*table, type_id<T>)->set_before(row, table->rows_to_keep(row / chunk_rows), bytes_of(from));
}

/// Links a child to its parent. If the parent is already dead, the child is despawned as it would have been with the
/// parent.
void follow_parent(Entities& entities, Entity child, Entity parent) {
  const bool parent_lives = static_cast<bool>(entities.locate(parent));
  entities.children().unlink(child.index);
  entities.children().link(child.index, parent_lives ? parent.index : Children::dead_parent);
  if (parent_lives || entities.ticking()) return;
  entities.despawn(child);
  despawn_orphans(entities);
}

}  // namespace

void check_ancestry(const Entities& entities, Entity child, Entity parent) {
  std::size_t depth = 0;
  for (Entity ancestor = parent; ancestor; ancestor = entities.parent_of(ancestor)) {
    // A chain that is longer than the world is large has a cycle farther up, which only a forged file can give.
    if (ancestor == child || ++depth > entities.size() + 1) {
      throw Error(fmt::format("entity {} cannot be its own ancestor: detach one of the two first", id_text(child)));
    }
  }
}

Entity spawn_child(Entities& entities, const Archetypes::SpawnLayout& layout, const std::byte* values) {
  entities.stop_deferring();
  const Entity entity = entities.spawn(layout, values);
  const Entity parent = entities.parent_of(entity);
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
  follow_parent(entities, entity, parent);
  return entity;
}

void set_parent(Entities& entities, Entity child, const std::byte* value) {
  entities.stop_deferring();
  const auto parent = unpack<Entity>(value);
  if (!parent) {
    detach(entities, child);
    return;
  }
  if (parent == entities.parent_of(child)) return;
  check_ancestry(entities, child, parent);
  entities.add(child, type_id<Parent>, value);
  entities.snap(child);  // Its earlier pose was relative to something else.
  follow_parent(entities, child, parent);
}

void detach(Entities& entities, Entity child) {
  entities.stop_deferring();
  if (entities.find(child, type_id<Parent>)) {
    const Pose from = world_pose(entities, child, true);
    const Pose to = world_pose(entities, child);
    set_blend(entities, child, from.position, to.position);
    set_blend(entities, child, from.rotation, to.rotation);
    set_blend(entities, child, from.scale, to.scale);
    entities.children().unlink(child.index);
  }
  entities.remove(child, type_id<Parent>);
}

void teleport_entity(Entities& entities, Entity entity, const Position& position) {
  entities.stop_deferring();
  entities.add(entity, type_id<Position>, bytes_of(position));
  entities.snap(entity);
}

Pose world_pose(const Entities& entities, Entity entity, bool at_tick_start) {
  return pose_in_world(EntityTree{entities, at_tick_start}, entity);
}

}  // namespace tw::detail

std::vector<tw::Entity> tw::Hierarchy::children(Entity parent) const { return entities_->children_of(parent); }

std::optional<tw::Pose> tw::Poses::find(Entity entity) const {
  if (!entities_->locate(entity)) return std::nullopt;
  return detail::world_pose(*entities_, entity);
}
