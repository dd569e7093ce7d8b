#include "programs/model_world.hpp"

namespace tw::test::model {

bool World::despawn(Entity entity) {
  if (!alive(entity)) return false;
  kill(entity);
  if (!ticking_) kill_orphans();
  return true;
}

bool World::alive(Entity entity) const {
  return entity && entity.index < slots_.size() && slots_[entity.index].generation == entity.generation;
}

std::size_t World::size() const { return slots_.size() - free_ids_.size(); }

std::vector<Entity> World::children(Entity parent) {
  std::vector<Entity> found;
  for (Row* row : rows()) {
    if (row->find<Parent>() && row->find<Parent>()->entity == parent) found.push_back(row->id);
  }
  std::ranges::sort(found);
  return found;
}

void World::set_parent(Entity child, Entity parent) {
  if (!parent) {
    remove<Parent>(child);
    return;
  }
  if (const auto* old = find<Parent>(child); old && old->entity == parent) return;
  add(child, Parent{parent});
  snap(child);
  if (!ticking_ && !alive(parent)) despawn(child);
}

void World::teleport(Entity entity, const Position& position) {
  add(entity, position);
  snap(entity);
}

Pose World::pose(Entity entity, bool earlier) {
  const auto local = [&](Entity of) {
    const auto* position = find<Position>(of);
    if (!position) return Pose{};
    return Pose{earlier ? row_of(of).earlier : *position};
  };
  Pose result = local(entity);
  for (const auto* up = find<Parent>(entity); up && alive(up->entity); up = find<Parent>(up->entity))
    result = compose(local(up->entity), result);
  return result;
}

std::vector<Row*> World::rows() {
  std::vector<Row*> all;
  for (const auto& [archetype, table] : archetypes_) {
    for (Row& row : tables_[table]) all.push_back(&row);
  }
  return all;
}

void World::begin_tick() {
  forget_blends();
  born.clear();
  died.clear();
  ticking_ = true;
}

void World::end_lifetimes(Duration time) {
  kill_all([time](Row& row) { return row.find<Lifetime>() && row.find<Lifetime>()->end() <= time; });
}

void World::end_tick() {
  kill_orphans();
  ticking_ = false;
  for (const Entity entity : std::exchange(snapped_, {})) {
    if (alive(entity)) snap(entity);
  }
}

void World::forget_blends() {
  for (const Row* row : rows()) snap(row->id);
}

Entity World::new_id() {
  if (free_ids_.empty()) {
    slots_.emplace_back();
    return {static_cast<std::uint32_t>(slots_.size() - 1), 1};
  }
  const Entity entity = free_ids_.back();
  free_ids_.pop_back();
  return entity;
}

void World::insert(const Row& row) {
  Archetype archetype;
  int index = 0;
  const auto note = [&](const auto& component) {
    if (component) archetype.push_back(index);
    ++index;
  };
  std::apply([&](const auto&... components) { (note(components), ...); }, row.components);
  const std::uint32_t table = archetypes_.emplace(archetype, tables_.size()).first->second;
  tables_.resize(archetypes_.size());
  slots_[row.id.index] = {row.id.generation, table, static_cast<std::uint32_t>(tables_[table].size())};
  tables_[table].push_back(row);
}

Row World::extract(Entity entity) {
  const Slot slot = slots_[entity.index];
  std::vector<Row>& table = tables_[slot.table];
  const Row row = std::exchange(table[slot.row], Row(table.back()));
  slots_[table.back().id.index].row = slot.row;
  table.pop_back();
  slots_[entity.index] = {};
  return row;
}

void World::kill(Entity entity) {
  note_removed<Position>(entity, true);
  note_removed<Bag>(entity, true);
  extract(entity);
  died.push_back(entity);
  free_ids_.push_back({entity.index, entity.generation + 1});
}

bool World::kill_all(const std::function<bool(Row&)>& doomed) {
  const std::size_t before = size();
  for (const auto& [archetype, table] : archetypes_) {
    for (std::size_t row = tables_[table].size(); row-- > 0;) {
      if (doomed(tables_[table][row])) kill(tables_[table][row].id);
    }
  }
  return size() != before;
}

void World::kill_orphans() {
  while (kill_all([this](Row& row) { return row.find<Parent>() && !alive(row.find<Parent>()->entity); })) {
  }
}

void World::keep_place(Entity entity) {
  const Position from = pose(entity, true).position;
  const Position to = pose(entity).position;
  if (find<Position>(entity) == nullptr && from == Position{} && to == Position{}) return;
  add(entity, to);
  row_of(entity).earlier = from;
}

void World::snap(Entity entity) {
  if (const auto* position = find<Position>(entity)) row_of(entity).earlier = *position;
  if (ticking_) snapped_.push_back(entity);
}

}  // namespace tw::test::model
