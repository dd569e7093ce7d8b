#pragma once

#include <cmath>

#include "scenes/orbit.hpp"

namespace bench {

/// A tick of one orbit, with the C library's functions. Returns where it is then.
inline glm::vec3 advance_plainly(float dt, scenes::Orbit& orbit) {
  orbit.angle += orbit.speed * dt;
  if (orbit.angle > tw::pi) orbit.angle -= 2 * tw::pi;
  return {std::sin(orbit.angle) * orbit.radius, 0, std::cos(orbit.angle) * orbit.radius};
}

}  // namespace bench
