#pragma once

#include <memory>

#include <tickwork/render.hpp>

#include "stress/options.hpp"

namespace stress {

/// The viewer that the options ask for, with the demo's inset, panel and keys. Null for no display.
std::unique_ptr<tw::Viewer> make_viewer(const Options& options);

/// Keeps the main view close on the scene's one object.
void frame_only_object(tw::Viewer& viewer, tw::Simulation& sim, const scenes::Scene& scene);

}  // namespace stress
