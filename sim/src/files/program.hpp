// How a recording or a peer describes its program, so that a different program is refused before it can desync.
#pragma once

#include <tickwork/sim/replica.hpp>

#include "engine.hpp"
#include "files/frames.hpp"

namespace tw::detail {

/// Writes the systems, in their order, and the names of the resources. The schedule must be prepared.
void write_program(ByteSink& out, Engine& engine);

std::vector<ProgramPart> read_program(FrameReader& in);

/// Reads a program. If the engine's differs, refuses the file with the first difference.
void expect_program(FrameReader& in, Engine& engine);

/// The parts that `write_program` writes, and every type that they use, directly or as part of another type.
std::vector<ProgramPart> program_with_types(Engine& engine);

}  // namespace tw::detail
