#pragma once

#include <tickwork/render.hpp>

namespace skirmish {

/// Makes every model that assets.hpp names, apart from the ground.
void add_models(tw::Viewer& viewer);

}  // namespace skirmish
