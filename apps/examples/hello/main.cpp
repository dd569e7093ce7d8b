#include <tickwork/render.hpp>
#include <tickwork/sim.hpp>

struct Orbit {
  float angle, radius, speed;
};

int main() {
  tw::Simulation sim({.tick_rate = 120});
  tw::Random random(1);
  for (int i = 0; i < 10'000; ++i) {
    const Orbit orbit{0, random.between(10, 2000), random.between(0.5F, 3)};
    sim.spawn(tw::Position{}, tw::Sphere{5}, random.color(), orbit);
  }

  sim.add_system("orbit", [](const tw::Tick& tick, Orbit& orbit, tw::Position& position) {
    orbit.angle = tw::wrap_angle(orbit.angle + orbit.speed * tick.dt);
    const auto [sin, cos] = tw::sincos(orbit.angle);
    position = {sin * orbit.radius, 0, cos * orbit.radius};
  });

  tw::Viewer viewer({.title = "Orbits"});
  tw::run(sim, viewer);
}
