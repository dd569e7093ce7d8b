#include "world/auto_despawn.hpp"

#include <queue>

#include <tickwork/runtime/components.hpp>
#include <tickwork/sim/timer.hpp>

#include "world/parallel_for_batched.hpp"

namespace tw::detail {
namespace {

struct Orphan {
  Entity entity;
  Location location;
};

/// Whether a sweep reaches `a` after `b`.
struct SweptLater {
  bool operator()(const Orphan& a, const Orphan& b) const {
    const auto& [table, row] = a.location;
    return table == b.location.table ? row < b.location.row : b.location.table->comes_before(*table);
  }
};

/// Returns the entities whose parent is dead. A parent whose id was used before it was spawned may have come alive
/// since, and gets its children back.
std::vector<Entity> take_orphans(Entities& entities) {
  std::vector<Entity> orphans;
  Children& children = entities.children();
  children.for_each(Children::dead_parent, [&](std::uint32_t index) {
    const Entity child = entities.ids().at(index);
    const Entity parent = entities.parent_of(child);
    if (entities.locate(parent)) {
      children.unlink(index);
      children.link(index, parent.index);
    } else {
      orphans.push_back(child);
    }
  });
  return orphans;
}

/// Runs one sweep, and returns the new orphans in rows that it had already passed. A row that fills a gap has been
/// passed already, so the rows still to come keep their places throughout a sweep.
std::vector<Entity> sweep(Entities& entities, std::span<const Entity> orphans) {
  std::priority_queue<Orphan, std::vector<Orphan>, SweptLater> ahead;
  for (const Entity orphan : orphans) ahead.push({orphan, entities.locate(orphan)});
  std::vector<Entity> behind;
  while (!ahead.empty()) {
    const Orphan next = ahead.top();
    ahead.pop();
    entities.children().for_each(next.entity.index, [&](std::uint32_t index) {
      const Entity entity = entities.ids().at(index);
      if (const Orphan child{entity, entities.locate(entity)}; SweptLater()(child, next)) {
        ahead.push(child);
      } else {
        behind.push_back(entity);
      }
    });
    entities.despawn(next.entity);
  }
  return behind;
}

}  // namespace

void despawn_orphans(Entities& entities, Jobs* jobs) {
  if (entities.children().empty()) return;
  std::vector<Entity> orphans = take_orphans(entities);
  if (jobs && orphans.size() >= min_batch) entities.start_deferring(*jobs);
  in_batch(entities, [&] {
    while (!orphans.empty()) orphans = sweep(entities, orphans);
  });
}

void Lifetimes::despawn_expired(Entities& entities, Duration now, Jobs& jobs) {
  Archetypes& tables = entities.tables();
  const Component* component = tables.components().find(type_id<Lifetime>);
  if (!component) return;

  readings_.clear();
  summaries_.resize(tables.index_limit());
  for (const Table* table : tables.occupied()) {
    const TableColumn* lifetimes = component->column_in(table->index());
    if (!lifetimes) continue;
    std::vector<Summary>& summaries = summaries_[table->index()];
    summaries.resize(table->chunk_count());
    for (std::size_t chunk = summaries.size(); chunk-- > 0;) {
      const auto& [version, rows, earliest] = summaries[chunk];
      if (earliest > now && rows == table->chunk_size(chunk) && version == lifetimes->cells()[chunk].to->version)
        continue;
      readings_.push_back({table, lifetimes, chunk, PooledVector<Entity>(tables.storage().pool)});
    }
  }
  chunks_read_ += readings_.size();
  parallel_for_batched(jobs, readings_.size(), 16, [&](std::size_t i) { read(readings_[i], now); });

  std::size_t deaths = 0;
  for (const Reading& reading : readings_) deaths += reading.expired.size();
  if (deaths >= min_batch) entities.start_deferring(jobs);
  in_batch(entities, [&] {
    for (const Reading& reading : readings_) {
      for (const Entity entity : reading.expired) entities.ids().slots().prefetch(entity);
      for (const Entity entity : reading.expired) entities.despawn(entity);
    }
  });
  readings_.clear();
}

void Lifetimes::read(Reading& reading, Duration now) {
  const auto& [table, column, chunk, expired] = reading;
  const std::span lifetimes(reinterpret_cast<const Lifetime*>(column->chunks[chunk]), table->chunk_size(chunk));
  Duration earliest = Duration::max();
  for (std::size_t row = lifetimes.size(); row-- > 0;) {
    earliest = std::min(earliest, lifetimes[row].end());
    if (lifetimes[row].end() <= now) reading.expired.push_back(table->entity_at(chunk * chunk_rows + row));
  }
  summaries_[table->index()][chunk] = {column->cells()[chunk].to->version, lifetimes.size(), earliest};
}

}  // namespace tw::detail
