// Changes to a world that must keep parents and children in order. `World` and `Commands` both come through here. The
// functions that read a component call `Entities::stop_deferring` first.
#pragma once

#include <tickwork/runtime/pose.hpp>

#include "world/entities.hpp"

namespace tw::detail {

/// Throws if `parent` is `child`, or descends from it.
void check_ancestry(const Entities& entities, Entity child, Entity parent);

Entity spawn_child(Entities& entities, const Archetypes::SpawnLayout& layout, const std::byte* values);
void set_parent(Entities& entities, Entity child, const std::byte* value);
void detach(Entities& entities, Entity child);
void teleport_entity(Entities& entities, Entity entity, const Position& position);

/// `types` must be static: its address is remembered.
inline Entity spawn_entity(Entities& entities, std::span<const TypeId> types, const std::byte* values) {
  const Archetypes::SpawnLayout& layout = entities.tables().spawn_layout_for(types);
  return layout.has_parent ? spawn_child(entities, layout, values) : entities.spawn(layout, values);
}

inline void add_component(Entities& entities, Entity entity, TypeId type, const std::byte* value) {
  type == type_id<Parent> ? set_parent(entities, entity, value) : entities.add(entity, type, value);
}

inline void remove_component(Entities& entities, Entity entity, TypeId type) {
  type == type_id<Parent> ? detach(entities, entity) : entities.remove(entity, type);
}

/// Where a living entity is in the world: now, or when the tick began.
Pose world_pose(const Entities& entities, Entity entity, bool at_tick_start = false);

}  // namespace tw::detail
