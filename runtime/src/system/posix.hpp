// The interface between posix.cpp and the files for Linux and macOS.
#pragma once

#include <cstdint>

namespace tw::detail::os {

/// The machine's memory, or the process's own limit if that is less.
std::uint64_t posix_memory_limit();

/// `ru_maxrss`, whose unit depends on the system.
std::uint64_t posix_peak_memory();

/// Flushes a file all the way to the disk, and returns what `fsync` would.
int sync_to_disk(int descriptor);

}  // namespace tw::detail::os
