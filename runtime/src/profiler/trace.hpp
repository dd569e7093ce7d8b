#pragma once

#include <iosfwd>

#include <tickwork/runtime/detail/zone_reader.hpp>

namespace tw::detail {

/// Writes Chrome's trace JSON: a track for each thread and one for the GPU, and an arrow from each tick to each frame
/// that showed it.
void write_chrome_trace(std::ostream& out, std::vector<ZoneRecord> zones);

}  // namespace tw::detail
