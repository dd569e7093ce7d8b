#pragma once

#include <tickwork/sim.hpp>

namespace numbers {

/// A game of the arithmetic and the types on which processors, compilers and standard libraries tend to differ.
void set_up(tw::Simulation& sim);

}  // namespace numbers
