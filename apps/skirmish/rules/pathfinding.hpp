#pragma once

#include "skirmish/rules/terrain.hpp"

namespace skirmish {

/// The waypoints of the quickest way between two places, by A*. The last one is `to`. Any thread.
tw::List<glm::vec2> find_path(const Terrain& terrain, glm::vec2 from, glm::vec2 to);

}  // namespace skirmish
