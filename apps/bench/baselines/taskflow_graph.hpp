#pragma once

#include <cstdint>
#include <functional>
#include <span>

namespace bench {

/// Runs, in Taskflow, a task for each counter that adds one to it. They stand in layers of `width`, and each waits for
/// all of the layer before.
std::function<void()> make_taskflow_graph(std::span<std::int64_t> counters, std::size_t width, int threads);

}  // namespace bench
