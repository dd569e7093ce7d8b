#pragma once

#include <tickwork/sim.hpp>

namespace scenes {

/// All balls have the same mass.
struct Ball {
  glm::vec3 velocity;
};

inline constexpr float ball_radius = 5;

/// Half the side of the box that this many balls fill a tenth of.
float box_half_side(std::uint32_t balls);

/// Twice the balls' kinetic energy, summed every 60 ticks. A published resource.
struct Energy {
  double total = 0;
};

}  // namespace scenes
