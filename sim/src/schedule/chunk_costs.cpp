#include "schedule/chunk_costs.hpp"

#include <algorithm>
#include <span>
#include <utility>

namespace tw::detail {

void ChunkCosts::begin_run(std::size_t chunks, int threads) {
  timing_ = threads > 1;
  times_all_ = timing_ && runs_++ % 13 == 0;  // A prime, so that sampling does not alias with a period in the game.
  cuts_any_ = false;
  if (!timing_) return;

  if (costs_.size() < chunks) costs_.resize(chunks, unknown);
  Seconds total{};
  Seconds longest{};
  bool any_unknown = false;
  for (const Seconds cost : std::span(costs_).first(chunks)) {
    total += std::max(cost, Seconds{});
    longest = std::max(longest, cost);
    any_unknown = any_unknown || cost == unknown;
  }
  // No chunk may be more than a quarter of one thread's share, unless it is too short to be worth waking a thread for.
  const Seconds share = total / threads;
  longest_uncut_ = std::max(share / 4, 5 * shortest_slice);
  slice_length_ = std::max(share / 16, shortest_slice);
  slices_if_unknown_ = std::cmp_less(chunks, threads) ? 8 * static_cast<std::size_t>(threads) : 1;
  cuts_any_ = longest > longest_uncut_ || (any_unknown && slices_if_unknown_ > 1);
}

std::size_t ChunkCosts::slices(std::size_t chunk) const {
  if (!cuts_any_) return 1;
  if (costs_[chunk] == unknown) return slices_if_unknown_;
  return costs_[chunk] > longest_uncut_ ? static_cast<std::size_t>(costs_[chunk] / slice_length_) : 1;
}

}  // namespace tw::detail
