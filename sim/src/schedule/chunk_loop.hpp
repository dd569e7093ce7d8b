#pragma once

#include "schedule/chunk_costs.hpp"
#include "schedule/invocation.hpp"

namespace tw::detail {

struct ChunkPlace {
  std::uint32_t table;  ///< The table's index.
  std::uint32_t chunk;  ///< The chunk's index within the table.
  std::uint32_t rows;
};

/// Runs a per-entity routine over chunks, and skips the chunks that the routine does not select.
class ChunkLoop {
 public:
  /// In a `serial` loop, a row may depend on the one before.
  ChunkLoop(Invocation& body, bool serial) : body_(body), serial_(serial) {}

  /// Call it after `Invocation::begin`.
  void begin(int threads);

  bool selects(std::uint32_t table) const { return entities().match_in(table) != nullptr; }

  /// Whether a chunk is too costly for one thread.
  bool cuts(ChunkPlace place) const;
  bool cuts_any() const { return costs_.cuts_any(); }

  /// Runs chunks on the calling thread. Several threads may call it at once, for different chunks.
  void run(std::span<const ChunkPlace> places);

  /// Runs chunks in slices, on all threads. Each thread's batch of slices is passed to `around`, which must call it.
  using Around = FunctionRef<void(FunctionRef<void()>)>;
  void run_sliced(std::span<const ChunkPlace> places, Jobs& jobs, Around around);

 private:
  struct OpenChunk {
    const Selection::Match* match;
    std::size_t chunk;
    Call call{};
    Selection::Replacements replacements{};
  };
  struct Slice {
    std::size_t open_chunk;
    std::size_t begin;
    std::size_t end;
    ChunkCosts::Seconds cost{};
  };

  static constexpr std::size_t prefetched_chunks = 16;

  Selection& entities() const { return *body_.entities(); }
  void prefetch_small(std::span<const ChunkPlace> places) const;
  ChunkCosts::Seconds timed_call(Call& call);

  Invocation& body_;
  bool serial_;
  ChunkCosts costs_;
  std::vector<OpenChunk> open_chunks_;
  std::vector<Slice> slices_;
};

}  // namespace tw::detail
