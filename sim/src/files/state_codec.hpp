// A state as bytes. docs/file-format.md describes the layout.
#pragma once

#include "engine.hpp"
#include "files/value_reader.hpp"

namespace tw::detail {

/// Waits for the jobs that have a due tick, and writes their results too. Any thread.
void write_state(ByteSink& out, const State& state);

/// Returns a state that `engine` can restore, or throws with the reason. The engine's own state does not change.
State read_state(ValueReader& values, Engine& engine);

/// These write and read the job results that a save holds. Reading drops those that no system takes.
void write_answers(ByteSink& out, const MessageList& answers);
MessageList read_answers(ValueReader& values, Engine& engine);

}  // namespace tw::detail
