#include <tickwork/runtime/detail/ancestry.hpp>
#include <tickwork/runtime/locator.hpp>

namespace tw {
namespace {

template <class T>
void read_both(Place place, T& from, T& to) {
  if (const Column<T> column = place.batch->column<T>(place.chunk)) {
    from = column.from[place.row];
    to = column.to[place.row];
  }
}

}  // namespace

Pose detail::local_pose(Place place, float alpha) {
  Pose from;
  Pose to;
  read_both(place, from.position, to.position);
  read_both(place, from.rotation, to.rotation);
  read_both(place, from.scale, to.scale);
  return blend(from, to, alpha);
}

Entity detail::parent_at(Place place) {
  const Column<Parent> parents = place.batch->column<Parent>(place.chunk);
  return parents ? parents.to[place.row].entity : Entity{};
}

std::optional<Place> Locator::find(const Snapshot& snapshot, Entity entity) {
  if (!entity) return std::nullopt;
  if (const std::optional<Place> place = find_cached(snapshot, entity)) return place;
  read_changed_chunks(snapshot);
  return find_cached(snapshot, entity);
}

std::optional<Pose> Locator::pose(const Snapshot& snapshot, Entity entity, float alpha) {
  const std::optional<Place> place = find(snapshot, entity);
  if (!place) return std::nullopt;
  return pose(snapshot, *place, alpha);
}

Pose Locator::pose(const Snapshot& snapshot, Place place, float alpha) {
  struct Tree {
    Pose local(Place node) const { return detail::local_pose(node, alpha); }
    std::optional<Place> parent(Place node) const { return locator.find(snapshot, detail::parent_at(node)); }
    std::size_t size() const { return locator.addresses_.size(); }

    Locator& locator;
    const Snapshot& snapshot;
    float alpha;
  };
  return detail::pose_in_world(Tree{*this, snapshot, alpha}, place);
}

std::optional<Place> Locator::find_cached(const Snapshot& snapshot, Entity entity) const {
  if (entity.index >= addresses_.size()) return std::nullopt;
  const auto [batch, row] = addresses_[entity.index];
  if (batch >= snapshot.batches().size() || row >= snapshot.batches()[batch].size()) return std::nullopt;
  const Place place{&snapshot.batches()[batch], row / Batch::rows_per_chunk, row % Batch::rows_per_chunk};
  if (place.batch->column<Entity>(place.chunk).to[place.row] != entity) return std::nullopt;
  return place;
}

void Locator::read_changed_chunks(const Snapshot& snapshot) {
  seen_.resize(snapshot.batches().size());
  for (std::uint32_t index = 0; index < seen_.size(); ++index) {
    const Batch& batch = snapshot.batches()[index];
    seen_[index].resize(batch.chunk_count());
    for (std::size_t chunk = 0; chunk < batch.chunk_count(); ++chunk) {
      const Column<Entity> ids = batch.column<Entity>(chunk);
      const ChunkSeen now{ids.to_version, ids.to.size()};
      if (std::exchange(seen_[index][chunk], now) == now) continue;
      auto row = static_cast<std::uint32_t>(chunk * Batch::rows_per_chunk);
      for (const Entity entity : ids.to) {
        if (entity.index >= addresses_.size()) addresses_.resize(std::size_t{entity.index} + 1);
        addresses_[entity.index] = {index, row++};
      }
    }
  }
}

}  // namespace tw
