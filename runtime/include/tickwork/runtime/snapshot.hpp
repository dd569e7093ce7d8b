// A snapshot is what one tick publishes to the display. To read one:
//
//   for (const tw::Batch& batch : snapshot.batches())
//     for (std::size_t chunk = 0; chunk < batch.chunk_count(); ++chunk) {
//       const auto positions = batch.column<tw::Position>(chunk);
//       // blend positions.from[row] towards positions.to[row]
//     }
//
// The publisher lines up the two ticks row by row, so a reader never has to match objects.
// Snapshots are immutable, and any thread may read one.
#pragma once

#include <algorithm>
#include <memory>
#include <span>
#include <vector>

#include <tickwork/runtime/detail/block.hpp>
#include <tickwork/runtime/detail/publication.hpp>
#include <tickwork/runtime/entity.hpp>
#include <tickwork/runtime/time.hpp>

namespace tw {

class NoticeQueue;
class Snapshot;

namespace detail {

struct BatchData {
  std::vector<TypeId> types;
  std::vector<Cell> cells;  ///< Chunk by chunk, one for each type.
  std::size_t rows = 0;
  std::uint64_t stamp = 0;                   ///< The publisher's note of what it last copied here.
  const Publication* publication = nullptr;  ///< The publication of the batch's snapshot.
};

struct SnapshotData;

}  // namespace detail

/// One component of the objects in one chunk. It is empty if they lack the component.
template <class T>
struct Column {
  std::span<const T> from;  ///< At the tick before. The same as `to` for what is new, teleported or not blended.
  std::span<const T> to;    ///< At the snapshot's tick.
  /// If two spans have the same version, even in different snapshots, the rows that both have are equal. An empty
  /// column has version zero.
  std::uint64_t from_version = 0;
  std::uint64_t to_version = 0;

  explicit operator bool() const { return !to.empty(); }
};

/// Objects that have the same components (an archetype), in chunks of `rows_per_chunk`. Only the last chunk may be
/// shorter. Every batch has a column of `Entity`.
class Batch : detail::BatchData {
 public:
  static constexpr std::size_t rows_per_chunk = detail::chunk_rows;

  /// The number of objects, the number of chunks, and the number of objects in one chunk.
  std::size_t size() const { return rows; }
  std::size_t chunk_count() const { return detail::chunks_for(rows); }
  std::size_t chunk_size(std::size_t chunk) const { return std::min(rows_per_chunk, rows - chunk * rows_per_chunk); }

  /// Whether the objects have a published component T.
  template <class T>
  bool has() const {
    return find<T>() < types.size();
  }

  /// The values of T in one chunk, or an empty column if the objects lack it.
  template <class T>
  Column<T> column(std::size_t chunk) const {
    const std::size_t index = find<T>();
    if (index == types.size()) return {};
    const detail::Cell& cell = cells[chunk * types.size() + index];
    const detail::Block& from = cell.from ? *cell.from : *cell.to;
    const std::size_t count = chunk_size(chunk);
    return {{reinterpret_cast<const T*>(from.bytes), count},
            {reinterpret_cast<const T*>(cell.to->bytes), count},
            from.version,
            cell.to->version};
  }

 private:
  friend detail::SnapshotData;
  friend class SnapshotBuilder;

  template <class T>
  std::size_t find() const {
    const std::size_t index = index_of(detail::type_id<T>);
    if constexpr (detail::type_id<T>->publish == detail::Publish::never) {
      if (index == types.size() && publication) publication->note_miss(detail::type_id<T>);
    }
    return index;
  }

  std::size_t index_of(detail::TypeId type) const {
    return static_cast<std::size_t>(std::ranges::find(types, type) - types.begin());
  }
};

namespace detail {

struct SnapshotData : RefCount {
  struct Resource {
    TypeId type;
    BlockRef block;
  };

  std::shared_ptr<BlockPool> pool;  // First, so that it outlives the blocks below.
  Moment at;
  Duration step{};
  std::vector<Batch> batch_list;
  std::vector<Resource> resources;
  std::shared_ptr<NoticeQueue> notices;            ///< The queue of the simulation that published it, or null.
  std::shared_ptr<const Publication> publication;  ///< Also null unless a simulation published it.

  BatchData& edit_batch(std::size_t index) { return batch_list[index]; }
};

class FrameDriver;
class SnapshotPool;

/// Null if no simulation published it.
const Publication* publication_of(const Snapshot& snapshot);

}  // namespace detail

/// The published part of a world at one tick, together with its values at the tick before.
class Snapshot : detail::SnapshotData {
 public:
  /// The number of the tick that `Column::to` shows.
  std::int64_t tick() const { return at.tick; }

  /// The game time of `Column::to`.
  Duration time() const { return at.time; }

  /// The game time between `Column::from` and `Column::to`. Zero where there is no tick before.
  Duration length() const { return step; }

  /// The objects, grouped by their components. Some batches may be empty.
  std::span<const Batch> batches() const { return batch_list; }

  /// How many objects the batches hold.
  std::size_t size() const;

  /// The published resource of type T, or null.
  template <class T>
  const T* resource() const {
    for (const Resource& entry : resources) {
      if (entry.type == detail::type_id<T>) return reinterpret_cast<const T*>(entry.block->bytes);
    }
    if (publication) publication->note_miss(detail::type_id<T>);
    return nullptr;
  }

 private:
  friend class Locator;
  friend detail::FrameDriver;
  friend detail::SnapshotPool;
  friend detail::Ref<const Snapshot>;
  friend void retire(const Snapshot* snapshot);
  friend const detail::Publication* detail::publication_of(const Snapshot& snapshot);
};

inline const detail::Publication* detail::publication_of(const Snapshot& snapshot) {
  return snapshot.publication.get();
}

/// A shared handle that keeps a snapshot alive, even after its simulation is destroyed. Copying one is cheap.
using SnapshotRef = detail::Ref<const Snapshot>;

}  // namespace tw
