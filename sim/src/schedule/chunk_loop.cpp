#include "schedule/chunk_loop.hpp"

#include "world/slices.hpp"

namespace tw::detail {

void ChunkLoop::begin(int threads) {
  const std::size_t chunks = entities().chunk_count();
  const std::size_t sharing = serial_ ? 1 : threads;
  costs_.begin_run(chunks, static_cast<int>(sharing));
  if (sharing == 1) return;
  // Any delay may make a chunk seem costly, and a steady tick must not allocate even then.
  open_chunks_.reserve(std::min(chunks, sharing));
  slices_.reserve(32 * sharing);
}

bool ChunkLoop::cuts(ChunkPlace place) const {
  const Selection::Match* match = entities().match_in(place.table);
  return match != nullptr && place.rows > 1 && costs_.slices(match->first_chunk + place.chunk) > 1;
}

void ChunkLoop::run(std::span<const ChunkPlace> places) {
  const Selection& selection = entities();
  Call call;
  body_.bind(call);
  call.serial = serial_;
  Selection::Replacements replacements;
  for (std::size_t i = 0; i < places.size(); ++i) {
    if (i % prefetched_chunks == 0 && i + prefetched_chunks <= places.size())
      prefetch_small(places.subspan(i, prefetched_chunks));
    const auto [table, chunk, rows] = places[i];
    const Selection::Match* match = selection.match_in(table);
    if (!match) continue;
    call.rows = rows;
    selection.open(*match, chunk, call, replacements);
    if (const std::size_t index = match->first_chunk + chunk; costs_.wants_timing(index)) {
      costs_.note(index, timed_call(call));
    } else {
      body_.call(call);
    }
    selection.close(*match, chunk, call, replacements);
  }
}

void ChunkLoop::run_sliced(std::span<const ChunkPlace> places, Jobs& jobs, Around around) {
  const Selection& selection = entities();
  open_chunks_.clear();
  slices_.clear();
  for (const auto [table, chunk, rows] : places) {
    const Selection::Match* match = selection.match_in(table);
    if (!match) continue;
    const Slices cuts(rows, jobs.threads());
    const std::size_t count = std::min(cuts.most(), costs_.slices(match->first_chunk + chunk));
    for (std::size_t i = 0; i < count; ++i)
      slices_.push_back({open_chunks_.size(), cuts.start(i, count), cuts.start(i + 1, count)});
    OpenChunk& opened = open_chunks_.emplace_back(OpenChunk{match, chunk});
    body_.bind(opened.call);
    opened.call.rows = rows;
    selection.open(*match, chunk, opened.call, opened.replacements);
  }

  for_ranges(jobs, slices_.size(), [&](std::size_t begin, std::size_t end) {
    around([&] {
      for (Slice& slice : std::span(slices_).subspan(begin, end - begin)) {
        Call call = open_chunks_[slice.open_chunk].call;
        selection.narrow(call, slice.begin, slice.end);
        slice.cost = timed_call(call);
      }
    });
  });

  ChunkCosts::Seconds cost{};
  for (const Slice& slice : slices_) {
    auto& [match, chunk, call, replacements] = open_chunks_[slice.open_chunk];
    cost += slice.cost;
    if (slice.end < call.rows) continue;
    costs_.note(match->first_chunk + chunk, std::exchange(cost, {}));
    selection.close(*match, chunk, call, replacements);
  }
}

/// Small tables lie all over memory. Asking for several at once lets their cache misses overlap.
void ChunkLoop::prefetch_small(std::span<const ChunkPlace> places) const {
  for (const auto [table, chunk, rows] : places) {
    const Selection::Match* match = rows < chunk_rows / 4 ? entities().match_in(table) : nullptr;
    if (match) entities().prefetch(*match, chunk);
  }
}

ChunkCosts::Seconds ChunkLoop::timed_call(Call& call) {
  const auto start = std::chrono::steady_clock::now();
  body_.call(call);
  return std::chrono::steady_clock::now() - start;
}

}  // namespace tw::detail
