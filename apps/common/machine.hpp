#pragma once

#include <cstdint>
#include <string>

namespace app {

/// The most objects that the programs take.
inline constexpr std::uint32_t max_objects = 100'000'000;

std::string processor_name();

/// The most bytes that the process has had resident.
std::uint64_t peak_memory();

/// Has the C library keep freed memory for reuse. A software renderer frees its triangles after each frame, and glibc
/// would return their pages to the system only to fault them in again.
void keep_freed_memory();

/// Throws a `UsageError` if that many objects cannot fit in this machine's, container's or process's memory.
void require_memory(std::uint64_t objects, std::uint64_t bytes_per_object);

}  // namespace app
