// Changes to a world that must keep parents and children in order. `World` and `Commands` both come through here.
#pragma once

#include <tickwork/runtime/pose.hpp>

#include "world/store.hpp"

namespace tw::detail {

Entity spawn_entity(Store& store, std::span<const TypeId> types, const std::byte* values);
void add_component(Store& store, Entity entity, TypeId type, const std::byte* value);
void remove_component(Store& store, Entity entity, TypeId type);
void teleport_entity(Store& store, Entity entity, const Position& position);

/// Despawns the descendants of whatever died since the last call.
void despawn_orphans(Store& store);

/// Where a living entity is in the world: now, or when the tick began.
Pose world_pose(const Store& store, Entity entity, bool at_tick_start = false);

}  // namespace tw::detail
