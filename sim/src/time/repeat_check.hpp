#pragma once

#include "engine.hpp"

namespace tw::detail {

/// Runs a tick, undoes it and runs it again. Throws, naming the system, at the first point where the two differ.
void run_tick_twice(Engine& engine, const TickInput& input);

}  // namespace tw::detail
