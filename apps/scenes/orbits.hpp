#pragma once

#include <tickwork/sim.hpp>

namespace scenes {

struct Orbit {
  float angle;
  float radius;
  float speed;  ///< Radians a second.
};

inline constexpr float widest_orbit = 2000;

inline Orbit random_orbit(tw::Random& random) {
  return {random.between(-tw::pi, tw::pi), random.between(10, widest_orbit), random.between(0.5F, 3)};
}

}  // namespace scenes
