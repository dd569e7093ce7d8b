#include "bench/plain_loop.hpp"

#include <cmath>
#include <numbers>

namespace bench {

void PlainOrbits::add(float angle, float radius, float speed) {
  orbits_.push_back({angle, radius, speed});
  positions_.emplace_back();
}

void PlainOrbits::tick(float dt) {
  constexpr float pi = std::numbers::pi_v<float>;
  for (std::size_t i = 0; i < orbits_.size(); ++i) {
    Orbit& orbit = orbits_[i];
    orbit.angle += orbit.speed * dt;
    if (orbit.angle > pi) orbit.angle -= 2 * pi;
    positions_[i] = {std::sin(orbit.angle) * orbit.radius, 0, std::cos(orbit.angle) * orbit.radius};
  }
}

}  // namespace bench
