// What a recording or a peer says of its program, so that another is refused before it can desync.
#pragma once

#include <tickwork/sim/replica.hpp>

#include "engine.hpp"
#include "files/frames.hpp"

namespace tw::detail {

/// Its systems, in their order, and the names of its resources. The schedule must be prepared.
void write_program(ByteSink& out, Engine& engine);

std::vector<ProgramPart> read_program(FrameReader& in);

/// Reads those, and refuses the file with the first difference.
void expect_program(FrameReader& in, Engine& engine);

/// The same parts, and each type that they use or that one of those is made of.
std::vector<ProgramPart> program_with_types(Engine& engine);

}  // namespace tw::detail
