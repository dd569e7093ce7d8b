#pragma once

#include <tickwork/sim/random.hpp>

namespace scenes {

struct Orbit {
  float angle;
  float radius;
  float speed;  ///< Radians a second.
};

inline constexpr float widest_orbit = 2000;
inline constexpr float orbiter_radius = 5;

inline Orbit random_orbit(tw::Random& random) {
  return {random.between(-tw::pi, tw::pi), random.between(10, widest_orbit), random.between(0.5F, 3)};
}

inline tw::Position place_on(const Orbit& orbit) {
  const auto [sin, cos] = tw::sincos(orbit.angle);
  return {sin * orbit.radius, 0, cos * orbit.radius};
}

inline void advance(float dt, Orbit& orbit, tw::Position& position) {
  orbit.angle = tw::wrap_angle(orbit.angle + orbit.speed * dt);
  position = place_on(orbit);
}

}  // namespace scenes
