// Spheres on circles. No object reads another, so this measures the engine and the memory, and little else.
#include "scenes/orbits.hpp"

#include "scenes/population.hpp"

namespace scenes {
namespace {

constexpr float orbiter_radius = 5;

tw::Position place_on(const Orbit& orbit) {
  const auto [sin, cos] = tw::sincos(orbit.angle);
  return {sin * orbit.radius, 0, cos * orbit.radius};
}

void build_orbits(tw::Simulation& sim, const Settings& settings) {
  populate<Orbit>(sim, settings, [model = settings.model](auto& spawner, tw::Random& random) {
    const Orbit orbit = random_orbit(random);
    spawn_ball(spawner, model, orbiter_radius, place_on(orbit), random.color(), orbit);
  });

  sim.add_system("orbit", [](const tw::Tick& tick, Orbit& orbit, tw::Position& position) {
    orbit.angle = tw::wrap_angle(orbit.angle + orbit.speed * tick.dt);
    position = place_on(orbit);
  });
}

}  // namespace

const Scene orbits{"orbits", 10'000, 200, orbiter_radius, build_orbits};

}  // namespace scenes
