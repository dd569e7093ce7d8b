#pragma once

#include <tickwork/sim.hpp>

namespace scenes {

struct Flight {
  glm::vec3 velocity;
};

struct Predator {
  float heading = 0;  ///< Radians about y.
  std::uint32_t catches = 0;
};

}  // namespace scenes
