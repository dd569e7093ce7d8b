// What the meshes of crowd.hpp look like. Only a program that draws links these.
#pragma once

#include <tickwork/render/model.hpp>

namespace scenes {

/// A skinned character with eleven joints, and a rigid hat that is attached to the head.
tw::Model make_crowd_figure();

/// A disc at the height of the lowest point of `figure`.
tw::Model make_crowd_ground(const tw::Model& figure);

}  // namespace scenes
