#pragma once

#include <tickwork/render.hpp>

#include "skirmish/rules/terrain.hpp"

namespace skirmish {

/// Makes the tiles of the ground, in place of any earlier ones.
void set_ground_models(tw::Viewer& viewer, const Terrain& terrain);

}  // namespace skirmish
