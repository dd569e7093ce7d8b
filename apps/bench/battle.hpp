#pragma once

#include "scenes/scenes.hpp"

namespace bench {

inline constexpr std::string_view battle_name = "skirmish";

/// Skirmish, with the computer on both sides, from the moment at which the armies have met.
extern const scenes::Scene battle;

}  // namespace bench
