#pragma once

#include <tickwork/runtime/detail/compiler.hpp>
#include <tickwork/runtime/detail/pooled_vector.hpp>
#include <tickwork/runtime/jobs.hpp>

#include "world/table.hpp"

namespace tw::detail {

/// A log of structural changes to tables, whose components have not been moved yet.
///
/// Where each row ends up depends only on indices, so one cheap pass on one thread settles that, and logs it. Each
/// component then plays the log in order, in parallel with the other components.
class RowLog {
 public:
  /// What a run of consecutive steps has in common.
  struct Route {
    Table* from = nullptr;                 ///< Null for a spawn.
    Table* to = nullptr;                   ///< Null for a despawn.
    const std::size_t* offsets = nullptr;  ///< For a spawn: where each column's value lies among the step's.
    /// If set, no row moves, and only this component of `to` gets the step's value.
    const Component* assigned = nullptr;

    bool operator==(const Route&) const = default;
  };

  /// `to_row` takes what `from_row` holds, and `values` for the rest. `from_row` then takes what `last_row` holds.
  struct Step {
    std::uint32_t from_row = 0;
    std::uint32_t last_row = 0;
    std::uint32_t to_row = 0;
    const std::byte* values = nullptr;  ///< The values must last until the log is played.
  };

  explicit RowLog(BlockPool& pool) : runs_(pool), steps_(pool), chunks_(pool), ids_(pool) {}

  /// A log that is longer would fall out of the cache before it is played.
  bool full() const { return steps_.size() >= 16'384; }

  TICKWORK_ALWAYS_INLINE void add(Route route, Step step) {
    if (runs_.empty() || runs_.back().route != route) start_run(route);
    steps_.push_back(step);
    ++runs_.back().steps;
  }

  /// Puts an id in a row whose chunk is not open. Opening copies what a snapshot shares, so that is left for
  /// `open_chunks` too.
  void set_entity(Table& table, std::size_t row, Entity entity) {
    if (table.mark_for_opening(row / chunk_rows)) chunks_.push_back({&table, row / chunk_rows});
    ids_.push_back({&table, row, entity});
  }

  /// Opens the chunks and writes the ids that `set_entity` deferred, on all threads.
  void open_chunks(Jobs& jobs);

  /// Moves the bytes, and empties the log.
  void play(Jobs& jobs);

 private:
  struct Run {
    Route route;
    std::size_t steps;
  };
  struct PendingChunk {
    Table* table;
    std::size_t chunk;
  };
  struct PendingId {
    Table* table;
    std::size_t row;
    Entity entity;
  };

  void start_run(Route route);
  void note_columns_of(const Table* table);
  void play_component(const Component& component) const;

  PooledVector<Run> runs_;
  PooledVector<Step> steps_;
  PooledVector<PendingChunk> chunks_;
  PooledVector<PendingId> ids_;
  std::vector<const Component*> touched_;
  std::vector<bool> noted_;  // By table: whether its components are in `touched_`.
};

}  // namespace tw::detail
