#pragma once

#include <chrono>
#include <vector>

namespace tw::detail {

/// How long each chunk of one system has lately taken, and so which are worth cutting into slices for several threads.
/// That decides where an entity is computed, and never what comes out. It reads no clock itself.
class ChunkCosts {
 public:
  using Seconds = std::chrono::duration<float>;

  /// Plans a run.
  void begin_run(std::size_t chunks, int threads);

  /// Whether any chunk has more than one slice.
  bool cuts_any() const { return cuts_any_; }

  /// How many slices to cut a chunk into, if it has enough rows.
  std::size_t slices(std::size_t chunk) const;

  /// Whether to time a chunk in this run. A cheap one is timed only now and then, because reading the clock would cost
  /// more than the chunk.
  bool wants_timing(std::size_t chunk) const { return times_all_ || (timing_ && !is_cheap(costs_[chunk])); }

  /// Threads may note different chunks at once. A cost rises at once, and falls by half at most.
  void note(std::size_t chunk, Seconds cost) { costs_[chunk] = std::max(cost, costs_[chunk] / 2); }

 private:
  static constexpr Seconds unknown{-1};
  static constexpr Seconds shortest_slice{10e-6F};

  static bool is_cheap(Seconds cost) { return cost >= Seconds{} && cost < shortest_slice; }

  std::vector<Seconds> costs_;
  std::size_t runs_ = 0;
  bool timing_ = false;
  bool times_all_ = false;
  bool cuts_any_ = false;
  Seconds longest_uncut_{};
  Seconds slice_length_{};
  std::size_t slices_if_unknown_ = 1;
};

}  // namespace tw::detail
