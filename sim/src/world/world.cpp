#include <fmt/format.h>

#include <tickwork/runtime/error.hpp>
#include <tickwork/sim/world.hpp>

#include "world/hierarchy.hpp"
#include "world/store.hpp"

namespace tw {
namespace {

using detail::Entities;
using detail::Phase;
using detail::Store;

Entities& for_reading(Store& store) {
  store.guard.require_readable();
  return store.entities;
}

Entities& for_changing(Store& store) {
  store.guard.require_changeable();
  if (store.guard.phase() == Phase::between_ticks) store.edits.note_change();
  return store.entities;
}

}  // namespace

World::World() : store_(std::make_unique<Store>(guard_, directory_)) {}
World::~World() = default;

bool World::despawn(Entity entity) {
  const bool died = alive(entity) && for_changing(*store_).despawn(entity);
  if (guard_.phase() == Phase::between_ticks) despawn_orphans(store_->entities);
  return died;
}

std::size_t World::size() const { return store_->entities.size(); }
std::vector<Entity> World::children(Entity parent) const { return for_reading(*store_).children_of(parent); }
Pose World::pose(Entity entity) const { return world_pose(for_reading(*store_), entity); }

void World::teleport(Entity entity, const Position& position) {
  teleport_entity(for_changing(*store_), entity, Position(position));  // A copy, as it may lie in the world.
}

void World::spawn_columns(std::span<const detail::TypeId> types, std::size_t count,
                          detail::FunctionRef<void(detail::Call&)> fill) {
  guard_.require_changeable();
  if (count == 0) return;
  Entities& entities = for_changing(*store_);
  const auto spawning = guard_.enter(Phase::spawning);
  entities.spawn_many(types, count, fill);
}

Entity World::spawn_packed(std::span<const detail::TypeId> types, const std::byte* values) {
  return spawn_entity(for_changing(*store_), types, values);
}

void World::add_bytes(Entity entity, detail::TypeId type, const void* value) {
  add_component(for_changing(*store_), entity, type, static_cast<const std::byte*>(value));
}

void World::remove_type(Entity entity, detail::TypeId type) { remove_component(for_changing(*store_), entity, type); }

const void* World::find_bytes(Entity entity, detail::TypeId type) const {
  return for_reading(*store_).find(entity, type);
}

void* World::edit_bytes(Entity entity, detail::TypeId type) { return for_changing(*store_).edit(entity, type); }

void World::for_chunks(std::span<const detail::Term> terms, detail::FunctionRef<void(detail::Call&)> body) {
  if (terms.empty() || !std::ranges::all_of(terms, detail::is_per_entity, &detail::Term::role)) {
    throw Error("the lambda of `each` takes components, tw::Entity and filters, and nothing else");
  }
  const bool writes = std::ranges::any_of(terms, detail::writes_column, &detail::Term::role);
  Entities& entities = writes ? for_changing(*store_) : for_reading(*store_);
  detail::Selection& selection = store_->selections.try_emplace(terms.data(), entities, terms).first->second;
  const auto iterating = guard_.enter(Phase::iterating);
  selection.refresh_for_rows();
  for (std::size_t chunk = 0; chunk < selection.chunk_count(); ++chunk) selection.visit(chunk, body);
}

void* World::insert_resource(detail::Resource resource) {
  if (guard_.phase() == Phase::between_ticks) return store_->resources.add(std::move(resource));
  throw Error(fmt::format("resource {} cannot be added during a tick: add it before the run", resource.type->name()));
}

void* World::resource_of(detail::TypeId type) {
  guard_.require_readable();
  const detail::Resource* found = store_->resources.find(type);
  if (!found) throw Error(fmt::format("the world has no resource {}: call add_resource first", type->name()));
  return found->object.get();
}

}  // namespace tw
