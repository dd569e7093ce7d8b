// Moths circle their lamps, and after ten seconds they begin to vanish. That is a bug, left in for the inspector to
// find: docs/debugging.md walks through it.
#include <tickwork/render.hpp>
#include <tickwork/sim.hpp>

struct Lamp {
  tw::String name;
};
struct Moth {
  tw::Entity lamp;
  float energy = 1;
};
struct Flight {
  glm::vec3 velocity{0, 0, 0};
};

int main() {
  tw::Simulation sim({.history = true});
  tw::Random random(1);
  for (const auto& [name, x] : {std::pair{"Porch", -60.0F}, {"Street", 60.0F}}) {
    const tw::Entity lamp = sim.spawn(Lamp{name}, tw::Position(x, 0, 0), tw::Sphere{8}, tw::Color{255, 230, 150});
    for (int i = 0; i < 150; ++i) {
      const tw::Position start(glm::vec3(x, 0, 0) + random.direction() * 40.0F);
      const Flight flight{random.direction() * 30.0F};
      const Moth moth{lamp, random.between(1, 4)};
      sim.spawn(moth, flight, start, tw::Sphere{2}, random.color());
    }
  }

  sim.add_system("tire", [](const tw::Tick& tick, Moth& moth) { moth.energy -= 0.1F * tick.dt; });
  sim.add_system("seek the lamp", [](const tw::Tick& tick, const Moth& moth, const tw::Position& position,
                                     tw::Lookup<const tw::Position> places, Flight& flight) {
    flight.velocity += glm::normalize(*places.find(moth.lamp) - position) * (40 * tick.dt);
  });
  sim.add_system("flap", [](const Moth& moth, Flight& flight) {
    flight.velocity = glm::normalize(flight.velocity) * (20 + 10 * std::sqrt(moth.energy));
  });
  sim.add_system("move", [](const tw::Tick& tick, const Flight& flight, tw::Position& position) {
    position += flight.velocity * tick.dt;
  });

  tw::Viewer viewer({.title = "Moths",
                     .size = {1280, 760},
                     .camera = tw::Camera{.position = {45, 110, 420}, .target = {45, 0, 0}},
                     .overlay = true});
  tw::run(sim, viewer);
}
