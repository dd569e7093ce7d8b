#pragma once

#include "time/timekeeper.hpp"

namespace tw::detail {

/// Implements `Inspector::systems`. If the present tick was not timed, or was restored and not run, it is run again.
std::vector<SystemStatus> system_table(Engine& engine, const Timekeeper& time, Entity entity);

}  // namespace tw::detail
