#pragma once

#include <functional>

namespace bench {

/// A tick that moves the bytes of that many orbits and computes nothing: each orbit is read and written, and a position
/// is written to the next of three buffers, as a display needs. Its memory is of the kind that a world has.
std::function<void()> make_memory_floor(std::size_t orbits, int threads);

}  // namespace bench
