#pragma once

#include "engine.hpp"

namespace tw::detail {

/// Runs a tick, undoes it and runs it again with other bytes on the stack, and then again on each other instruction set
/// that the processor has. Throws, naming the system, at the first point where two runs differ.
void run_checked_tick(Engine& engine, const TickInput& input);

}  // namespace tw::detail
