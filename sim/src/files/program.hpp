// What a recording says of the program that made it, so that another is refused before it can desync.
#pragma once

#include "engine.hpp"
#include "files/frames.hpp"

namespace tw::detail {

/// Its systems, in their order, and the names of its resources. The schedule must be prepared.
void write_program(ByteSink& out, Engine& engine);

/// Reads those, and refuses the file with the first difference.
void expect_program(FrameReader& in, Engine& engine);

}  // namespace tw::detail
