// Deaths that nobody asks for. Their order decides that of rows and of ids, so it is part of what a recording means.
#pragma once

#include <tickwork/runtime/time.hpp>

#include "world/entities.hpp"

namespace tw::detail {

/// Despawns the descendants of whatever has died, at the cost of those alone.
///
/// They go in sweeps over the tables in visiting order, each from its last row to its first, that take every child
/// whose parent is dead by then. With `jobs` the rows move in batches.
void despawn_orphans(Entities& entities, Jobs* jobs = nullptr);

/// An index of lifetimes by their end: the earliest of each chunk. A system may write a `Lifetime` as it does any
/// component, so an entry is trusted only for as long as the chunk's block keeps its version.
class Lifetimes {
 public:
  /// Despawns those that end by `now`, in one such sweep. It reads only chunks that have changed or hold one of them.
  void despawn_expired(Entities& entities, Duration now, Jobs& jobs);

  /// How many chunks that has read so far.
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
