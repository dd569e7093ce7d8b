// A state as bytes. docs/file-format.md describes the layout.
#pragma once

#include "engine.hpp"
#include "files/value_reader.hpp"

namespace tw::detail {

/// It waits for the jobs that have a due tick. Any thread.
void write_state(ByteSink& out, const State& state);

/// A state that `engine` can restore, or an error that says why there is none. The engine's own does not change.
State read_state(ValueReader& values, Engine& engine);

/// The answers of jobs that a save holds. Those that no system reads are dropped.
void write_answers(ByteSink& out, const MessageList& answers);
MessageList read_answers(ValueReader& values, Engine& engine);

}  // namespace tw::detail
