#pragma once

#include <tickwork/net.hpp>
#include <tickwork/render.hpp>

namespace skirmish {

/// Gives a viewer the game's models, camera, mouse, HUD and menu. `recording` is as for `Menu`.
void show(tw::Viewer& viewer, tw::Simulation& sim, const tw::net::Match& match, std::optional<tw::TickRange> recording);

}  // namespace skirmish
