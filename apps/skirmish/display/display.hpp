#pragma once

#include <tickwork/net.hpp>
#include <tickwork/render.hpp>

namespace skirmish {

/// Gives a viewer the game's models, camera, mouse, HUD and menu.
void show(tw::Viewer& viewer, tw::Simulation& sim, const tw::net::Match& match);

/// Shows a message for the first few seconds of the next run.
void announce(tw::Viewer& viewer, const std::string& message);

}  // namespace skirmish
