#pragma once

#include <tickwork/render.hpp>

#include "skirmish/rules/terrain.hpp"

namespace skirmish {

/// Makes every model that assets.hpp names, apart from the ground.
void add_models(tw::Viewer& viewer);

/// Makes the tiles of the ground, in place of any earlier ones.
void set_ground_models(tw::Viewer& viewer, const Terrain& terrain);

}  // namespace skirmish
