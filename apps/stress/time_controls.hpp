#pragma once

#include <tickwork/render.hpp>

namespace stress {

/// Adds the keys and the panel that pause, scale, step and scrub a run.
void add_time_controls(tw::Viewer& viewer);

}  // namespace stress
