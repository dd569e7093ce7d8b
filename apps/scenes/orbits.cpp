// Spheres on circles. No object reads another, so this measures the engine and the memory, and little else.
#include "scenes/orbit.hpp"

#include "scenes/population.hpp"

namespace scenes {
namespace {

void build_orbits(tw::Simulation& sim, const Settings& settings) {
  // A model that is shown alone keeps its own colours.
  const bool tinted = settings.model == tw::Mesh{} || settings.objects > 1;
  const auto spawn = [model = settings.model, tinted](auto& spawner, tw::Random& random) {
    const Orbit orbit = random_orbit(random);
    spawn_ball(spawner, model, orbiter_radius, place_on(orbit), tinted ? random.color() : tw::Color{}, orbit);
  };
  populate<Orbit>(sim, settings, with_clip(settings, spawn));

  sim.add_system("orbit",
                 [](const tw::Tick& tick, Orbit& orbit, tw::Position& position) { advance(tick.dt, orbit, position); });
}

}  // namespace

const Scene orbits{"orbits", 10'000, 200, orbiter_radius, build_orbits};

}  // namespace scenes
