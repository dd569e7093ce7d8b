#pragma once

#include "scenes/scenes.hpp"

namespace bench {

/// Skirmish, with the computer on both sides, from the moment at which the armies have met.
extern const scenes::Scene battle;

}  // namespace bench
