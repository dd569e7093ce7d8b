// Warns, as a file is written, of a value that the program's own reader would refuse.
#pragma once

#include "time/state.hpp"
#include "warnings.hpp"

namespace tw::detail {

/// Returns whether it found one among `count` values in a row.
bool warn_of_broken_limits(TypeId type, const void* values, std::size_t count, Warnings& warnings);

void warn_of_broken_limits(const State& state, Warnings& warnings);

}  // namespace tw::detail
