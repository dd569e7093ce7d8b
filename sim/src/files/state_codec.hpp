// A state as bytes. docs/file-format.md describes the layout.
#pragma once

#include "engine.hpp"
#include "files/frames.hpp"

namespace tw::detail {

/// Any thread.
void write_state(ByteSink& out, const State& state);

/// A state that `engine` can restore, or an error that says why there is none. The engine's own does not change.
State read_state(FrameReader& in, Engine& engine);

/// A tick rate, which is refused if it is out of range.
double read_rate(FrameReader& in);

/// Refuses a file in which `type` has another size than it has here.
void expect_size(const FrameReader& in, TypeId type, std::uint64_t size);

}  // namespace tw::detail
