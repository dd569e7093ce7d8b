#pragma once

#include "scenes/scenes.hpp"

namespace scenes {

/// A character that fits in a ball of radius 1 and faces +z, as glTF's do. It has the clips Idle, Walk, Run and Wave.
inline constexpr tw::Mesh crowd_figure = tw::Mesh::model(1);

/// A disc of radius 1, at the height of the characters' feet.
inline constexpr tw::Mesh crowd_ground = tw::Mesh::model(2);

/// How far from the origin they roam.
float crowd_radius(std::uint32_t objects);

}  // namespace scenes
