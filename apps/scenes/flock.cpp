// Boids, and a predator that W, A, S and D steer. Boids die of age or are caught, and as many hatch.
#include "scenes/boids.hpp"

namespace scenes {
namespace {

struct Threat {
  glm::vec3 position{0, 0, 0};
};

void build_flock(tw::Simulation& sim, const Settings& settings) {
  const float half_side = flock_half_side(settings.objects);
  const auto spawn = [half_side, model = settings.model](auto& spawner, tw::Random& random) {
    hatch(spawner, random, half_side, model);
  };
  populate<Age>(sim, settings, with_clip(settings, spawn));
  sim.spawn(Predator{}, tw::Position(half_side * 0.75F, 0, 0), tw::Rotation{}, tw::Scale(6 * boid_length),
            tw::Mesh::dart, tw::Color{255, 50, 40});
  sim.add_resource(Threat{});

  add_flocking(sim);
  sim.add_system("prowl",
                 [half_side](const tw::Tick& tick, const tw::Input& input, Predator& predator, tw::Position& position,
                             tw::Rotation& rotation, tw::Res<Threat> threat, tw::Without<Flight>) {
                   const float turn = input.axis(tw::Key::d, tw::Key::a) - input.axis(tw::PadAxis::left_x);
                   const float climb = input.axis(tw::Key::s, tw::Key::w) - input.axis(tw::PadAxis::left_y);
                   prowl(tick.dt, half_side, turn, climb, predator, position, rotation);
                   threat->position = position;
                 });
  sim.add_system(
      "catch", [](tw::Res<const Boids> boids, tw::Res<const Threat> threat, Predator& predator, tw::Commands commands) {
        boids->within(threat->position, catch_radius, [&](const Boids::Item& boid) {
          commands.despawn(boid.entity);
          ++predator.catches;
        });
      });
  add_ageing(sim);
  sim.add_system("fly", [half_side](const tw::Tick& tick, tw::Res<const Threat> threat, const Steering& steering,
                                    Flight& flight, tw::Position& position) {
    fly(tick.dt, half_side, steering.acceleration + flee(position - threat->position), flight, position);
  });
  add_appearance(sim);
}

}  // namespace

const Scene flock{"flock", 10'000, 900, boid_length / 2, build_flock};

}  // namespace scenes
