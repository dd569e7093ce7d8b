#include "bench/baselines/taskflow_graph.hpp"

#include <taskflow/taskflow.hpp>

namespace bench {

std::function<void()> make_taskflow_graph(std::span<std::int64_t> counters, std::size_t width, int threads) {
  const auto graph = std::make_shared<tf::Taskflow>();
  std::vector<tf::Task> tasks;
  for (std::int64_t& counter : counters) {
    const std::size_t layer_start = tasks.size() / width * width;
    tasks.push_back(graph->emplace([&counter] { ++counter; }));
    for (std::size_t i = layer_start - std::min(layer_start, width); i < layer_start; ++i)
      tasks[i].precede(tasks.back());
  }
  return [graph, executor = std::make_shared<tf::Executor>(threads)] { executor->run(*graph).wait(); };
}

}  // namespace bench
