#pragma once

#include <tickwork/render.hpp>
#include <tickwork/sim/random.hpp>

namespace tw::chaos {

/// Sets or removes one of the models and atlases that the game's objects name. Any thread.
void change_random_asset(Viewer& viewer, Random& random);

void set_all_assets(Viewer& viewer, Random& random);
void remove_all_assets(Viewer& viewer);

}  // namespace tw::chaos
