#pragma once

#include <algorithm>
#include <span>
#include <vector>

#include <tickwork/runtime/time.hpp>

namespace tw::detail {

/// The costliest chain of tasks in a graph, first to last: no number of threads could run the graph in less.
/// In `order`, each task follows its predecessors.
inline std::vector<std::size_t> critical_path(std::span<const std::size_t> order,
                                              std::span<const std::vector<std::size_t>> predecessors,
                                              std::span<const Duration> costs) {
  std::vector<Duration> finish(costs.size());
  const auto last_of = [&](std::span<const std::size_t> tasks) {
    return *std::ranges::max_element(tasks.rbegin(), tasks.rend(), {}, [&](std::size_t task) { return finish[task]; });
  };
  for (const std::size_t task : order)
    finish[task] = costs[task] + (predecessors[task].empty() ? Duration{} : finish[last_of(predecessors[task])]);

  std::vector<std::size_t> path;
  for (std::span<const std::size_t> choice = order; !choice.empty(); choice = predecessors[path.back()])
    path.push_back(last_of(choice));
  std::ranges::reverse(path);
  return path;
}

}  // namespace tw::detail
