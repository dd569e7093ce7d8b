#pragma once

#include <tickwork/net.hpp>
#include <tickwork/render.hpp>

namespace stress {

/// Has the camera follow the local player's predator, and adds the scores to the overlay. The match must outlive the
/// viewer's last frame.
void show_hunt(tw::Viewer& viewer, const tw::net::Match& match);

}  // namespace stress
