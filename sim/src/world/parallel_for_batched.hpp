#pragma once

#include <tickwork/runtime/jobs.hpp>

namespace tw::detail {

/// A parallel loop for the engine's own bookkeeping, whose items are tiny: a job takes `grain` of them, and a loop of
/// no more than that stays on the calling thread and costs nothing.
void parallel_for_batched(Jobs& jobs, std::size_t count, std::size_t grain, const auto& body) {
  const auto run = [&body](std::size_t begin, std::size_t end) {
    for (std::size_t i = begin; i < end; ++i) body(i);
  };
  if (count <= grain) {
    run(0, count);
    return;
  }
  jobs.parallel_for((count + grain - 1) / grain,
                    [&](std::size_t job) { run(job * grain, std::min(count, (job + 1) * grain)); });
}

/// The grain for a loop over `chunks` chunks that only updates a few reference counts in each. Up to 128 chunks stay on
/// one thread.
constexpr std::size_t grain_for_counting(std::size_t chunks) { return chunks <= 128 ? 128 : 32; }

}  // namespace tw::detail
