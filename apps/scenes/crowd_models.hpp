// What the meshes of crowd.hpp look like. Only a program that draws links these.
#pragma once

#include <tickwork/render/model.hpp>

namespace scenes {

/// A skin over eleven joints, with a hat that hangs on the head.
tw::Model make_crowd_figure();

/// At the lowest point of `figure`.
tw::Model make_crowd_ground(const tw::Model& figure);

}  // namespace scenes
