#pragma once

#include <cstdint>

namespace tw::detail {

/// After its first state, a recording is a sequence of entries. Each starts with its kind.
enum class Entry : std::uint8_t {
  tick = 1,
  hashes = 2,
  state = 3,
  correction = 4,
  program = 5,
  types = 6,
  predictions = 7,
  retraction = 8
};

/// Hashes and corrections refer at most this many ticks back, so a reader must look this far ahead.
inline constexpr std::int64_t amendable_ticks = 4096;

}  // namespace tw::detail
