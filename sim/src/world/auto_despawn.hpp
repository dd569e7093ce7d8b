// Despawns that the engine makes by itself: of orphans, and of entities whose `Lifetime` has ended. Their order decides
// the order of rows and of ids, so recordings depend on it.
#pragma once

#include <tickwork/runtime/time.hpp>

#include "world/entities.hpp"

namespace tw::detail {

/// Despawns the descendants of whatever has died, at a cost that depends only on their number.
///
/// They are despawned in sweeps. A sweep goes over the tables in visiting order, each from its last row to its first,
/// and takes every child whose parent is dead by then. With `jobs` the rows move in batches.
void despawn_orphans(Entities& entities, Jobs* jobs = nullptr);

/// An index of lifetimes by their end: the earliest of each chunk. A system may write a `Lifetime` as it does any
/// component, so an entry is trusted only for as long as the chunk's block keeps its version.
class Lifetimes {
 public:
  /// Despawns the entities whose lifetime ends by `now`, in one sweep as in `despawn_orphans`. It reads only chunks
  /// that have changed or that hold such an entity.
  void despawn_expired(Entities& entities, Duration now, Jobs& jobs);

  /// How many chunks `despawn_expired` has read so far.
  std::size_t chunks_read() const { return chunks_read_; }

 private:
  struct Summary {
    std::uint64_t version = 0;
    std::size_t rows = 0;
    Duration earliest{};
  };

  struct Reading {
    const Table* table;
    const TableColumn* lifetimes;
    std::size_t chunk;
    PooledVector<Entity> expired;
  };

  void read(Reading& reading, Duration now);

  std::vector<std::vector<Summary>> summaries_;  // By table and chunk.
  std::vector<Reading> readings_;
  std::size_t chunks_read_ = 0;
};

}  // namespace tw::detail
