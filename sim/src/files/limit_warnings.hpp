// Warns, as a file is written, of a value that the program's own reader would refuse.
#pragma once

#include "time/state.hpp"
#include "warnings.hpp"

namespace tw::detail {

/// Checks `count` consecutive values, and returns whether it warned.
bool warn_of_broken_limits(TypeId type, const void* values, std::size_t count, Warnings& warnings);

void warn_of_broken_limits(const State& state, Warnings& warnings);

}  // namespace tw::detail
