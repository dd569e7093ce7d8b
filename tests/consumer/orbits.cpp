// Prints the hash of a million orbits after some ticks, and on standard error how long a tick took.

#include <iostream>
#include <tickwork/sim.hpp>

struct Orbit {
  float angle, radius, speed;
};

int main(int argc, char** argv) {
  tw::Simulation sim;
  tw::Random random;
  for (int i = 0; i < 1'000'000; ++i) {
    const Orbit orbit{0, random.between(10, 2000), random.between(0.5F, 3)};
    sim.spawn(tw::Position{}, tw::Sphere{5}, random.color(), orbit);
  }
  sim.add_system("orbit", [](const tw::Tick& tick, Orbit& orbit, tw::Position& position) {
    orbit.angle = tw::wrap_angle(orbit.angle + orbit.speed * tick.dt);
    const auto [sin, cos] = tw::sincos(orbit.angle);
    position = {sin * orbit.radius, 0, cos * orbit.radius};
  });

  const tw::RunReport run = tw::run(sim, {.unpaced = true, .ticks = argc > 1 ? std::stoi(argv[1]) : 10});
  std::cerr << tw::to_seconds(run.tick_time.p50) * 1000 << " ms a tick\n";
  std::cout << sim.state_hash() << '\n';
}
