#pragma once

#include <tickwork/render.hpp>

#include "stress/options.hpp"

namespace stress {

/// Gives a viewer the scene's camera and pictures, and the demo's inset, panel and keys.
void show_scene(tw::Viewer& viewer, const Options& options);

/// Keeps the main view close on the scene's one object.
void frame_only_object(tw::Viewer& viewer, tw::Simulation& sim, const scenes::Scene& scene);

}  // namespace stress
