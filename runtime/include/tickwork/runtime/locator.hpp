#pragma once

#include <optional>
#include <vector>

#include <tickwork/runtime/pose.hpp>
#include <tickwork/runtime/snapshot.hpp>

namespace tw {

/// Where an object is in one snapshot.
struct Place {
  const Batch* batch;
  std::size_t chunk;
  std::size_t row;
};

namespace detail {
/// The object's pose relative to its parent, `alpha` of the way through the tick.
Pose local_pose(Place place, float alpha);

/// The object's parent, or `Entity{}` if it has none.
Entity parent_at(Place place);
}  // namespace detail

/// Finds entities in snapshots by id. Keep one from frame to frame: it caches where it found them, and after a miss
/// reads only the chunks whose ids changed. One thread at a time.
class Locator {
 public:
  /// The entity's place in the snapshot, or nothing if it is not there.
  std::optional<Place> find(const Snapshot& snapshot, Entity entity);

  /// The entity's published component at the snapshot's tick, or null.
  template <class T>
  const T* get(const Snapshot& snapshot, Entity entity) {
    const std::optional<Place> place = find(snapshot, entity);
    if (!place && snapshot.publication) snapshot.publication->note_miss(detail::type_id<T>);
    if (!place || !place->batch->has<T>()) return nullptr;
    return &place->batch->column<T>(place->chunk).to[place->row];
  }

  /// The entity's pose in the world, `alpha` of the way through the snapshot's tick. Each link of its chain of
  /// parents is blended before they are composed, so a child follows its parent's arc.
  std::optional<Pose> pose(const Snapshot& snapshot, Entity entity, float alpha);

  /// The same, for an object whose place is already known.
  Pose pose(const Snapshot& snapshot, Place place, float alpha);

 private:
  struct Address {
    std::uint32_t batch = 0;
    std::uint32_t row = 0;
  };
  struct ChunkSeen {
    std::uint64_t version = 0;
    std::size_t rows = 0;
    bool operator==(const ChunkSeen&) const = default;
  };

  std::optional<Place> find_cached(const Snapshot& snapshot, Entity entity) const;
  void read_changed_chunks(const Snapshot& snapshot);

  std::vector<Address> addresses_;            // By entity index.
  std::vector<std::vector<ChunkSeen>> seen_;  // By batch, then chunk.
};

}  // namespace tw
