// Uses the inspector on the game. These are for the thread that uses the simulation.
#pragma once

#include <tickwork/sim/inspector.hpp>

namespace tw::chaos {

/// Throws if the answer does not fit the world, or if asking has changed the world.
void ask_random_question(Simulation& sim, Random& random);

/// Edits a field, or takes the last edit back.
void edit_random_field(Simulation& sim, Random& random);

Breakpoint set_random_breakpoint(Simulation& sim, Random& random);

}  // namespace tw::chaos
