#pragma once

#include "files/frames.hpp"

namespace tw::detail {

/// How many ticks a replay of the recording plays. It throws if the file is a save.
std::int64_t recording_length(FrameReader in, std::string_view app);

}  // namespace tw::detail
