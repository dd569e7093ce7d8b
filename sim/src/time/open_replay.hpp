#pragma once

#include <tickwork/runtime/time.hpp>

#include "files/frames.hpp"

namespace tw::detail {

/// Maps the ticks of a recording to positions on its timeline. Tick numbers start afresh at each jump of the recorded
/// run, so the mapping holds only from the last jump on.
struct OpenReplay {
  FrameReader file;  ///< Stays at the start. A copy of it plays the recording again.
  std::int64_t length = 0;
  std::int64_t offset = 0;          ///< A position minus the number of its tick.
  std::int64_t first_position = 0;  ///< The earliest position that history can hold.

  ReplayProgress progress_at(std::int64_t tick) const { return {tick + offset, length}; }

  /// The position at which a jump is made belongs to the state before it, unless it is the last.
  void note_jump(std::int64_t from_tick, std::int64_t to_tick) {
    first_position = std::min(from_tick + offset + 1, length);
    offset += from_tick - to_tick;
  }
};

}  // namespace tw::detail
