// Turns systems, in their order, into the tasks of a graph.
#pragma once

#include <string>
#include <vector>

#include "schedule/system.hpp"

namespace tw::detail {

struct PlannedTask {
  struct Wait {
    std::size_t task;
    std::string reason;
  };

  std::vector<std::size_t> positions;  ///< The positions of the task's systems. If there are several, they are fused.
  std::vector<Wait> waits{};           ///< The earlier tasks that it waits for, without those that others imply.
};

/// Whether the system at one position is explicitly ordered before the system at a later one.
using ExplicitOrder = FunctionRef<bool(std::size_t, std::size_t)>;

/// A system joins an earlier task if both run for each entity on all threads, they have a component in common, they
/// conflict over nothing but their own entity's components, and neither has to wait for anything more than it did.
std::vector<PlannedTask> plan_tasks(std::span<const System* const> systems, ExplicitOrder is_ordered);

}  // namespace tw::detail
