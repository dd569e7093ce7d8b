// What posix.cpp and the files of Linux and macOS give each other.
#pragma once

#include <cstdint>

namespace tw::detail::os {

/// The machine's memory, or the process's own limit if that is less.
std::uint64_t posix_memory_limit();

/// `ru_maxrss`, whose unit is the system's.
std::uint64_t posix_peak_memory();

/// As `fsync` is meant to be.
int sync_to_disk(int descriptor);

}  // namespace tw::detail::os
