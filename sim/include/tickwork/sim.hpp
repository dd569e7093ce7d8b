// The simulation: a world, systems, and math that gives the same bits everywhere. It needs no graphics library.
#pragma once

#include <tickwork/runtime.hpp>
#include <tickwork/sim/commands.hpp>
#include <tickwork/sim/grid.hpp>
#include <tickwork/sim/lookup.hpp>
#include <tickwork/sim/math.hpp>
#include <tickwork/sim/random.hpp>
#include <tickwork/sim/simulation.hpp>
#include <tickwork/sim/timer.hpp>
#include <tickwork/sim/tween.hpp>
