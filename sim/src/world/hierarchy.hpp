// Changes to a world that must keep parents and children in order. `World` and `Commands` both come through here.
#pragma once

#include <tickwork/runtime/pose.hpp>

#include "world/entities.hpp"

namespace tw::detail {

Entity spawn_entity(Entities& entities, std::span<const TypeId> types, const std::byte* values);
void add_component(Entities& entities, Entity entity, TypeId type, const std::byte* value);
void remove_component(Entities& entities, Entity entity, TypeId type);
void teleport_entity(Entities& entities, Entity entity, const Position& position);

/// Despawns the descendants of whatever died since the last call.
void despawn_orphans(Entities& entities);

/// Where a living entity is in the world: now, or when the tick began.
Pose world_pose(const Entities& entities, Entity entity, bool at_tick_start = false);

}  // namespace tw::detail
