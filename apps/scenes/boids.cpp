#include "scenes/boids.hpp"

namespace scenes {
namespace {

void steer_by_neighbours(tw::Res<const Boids> boids, tw::Lookup<Steering> steerings) {
  boids->update_each(steerings, [&](const Boids::Item& self, Steering& steering) {
    glm::vec3 apart(0);
    glm::vec3 heading(0);
    glm::vec3 middle(0);
    float count = 0;  // Includes the boid itself, so it is never zero.
    boids->within(self.position, neighbour_radius, [&](const Boids::Item& other) {
      const glm::vec3 offset = other.position - self.position;
      apart -= offset * (1 / (glm::dot(offset, offset) + 1));
      heading += other.data.velocity;
      middle += offset;
      ++count;
    });
    steering.acceleration = apart * 220.0F + (heading / count - self.data.velocity) * 3.0F + middle * (5 / count);
  });
}

}  // namespace

void prowl(float dt, float half_side, float turn, float climb, Predator& predator, tw::Position& position,
           tw::Rotation& rotation) {
  predator.heading = tw::wrap_angle(predator.heading + (turn * 2.5F + 2 * cruise_speed / half_side) * dt);
  const auto [sin, cos] = tw::sincos(predator.heading);
  const glm::vec3 velocity = glm::vec3(-sin, climb * 0.7F, -cos) * (1.5F * cruise_speed);
  position = glm::clamp(position + velocity * dt, -half_side, half_side);
  rotation = tw::facing(velocity);
}

void add_flocking(tw::Simulation& sim) {
  sim.add_resource(Boids(neighbour_radius));
  sim.add_system<Boids::rebuild>("index");
  sim.add_system<steer_by_neighbours>("flock");
}

void add_ageing(tw::Simulation& sim) {
  sim.add_system("age", [](const tw::Tick& tick, tw::Entity boid, Age& age, tw::Commands commands) {
    age.seconds_left -= tick.dt;
    if (age.seconds_left < 0) commands.despawn(boid);
  });
}

void add_appearance(tw::Simulation& sim) {
  sim.add_system("face",
                 [](const Flight& flight, tw::Out<tw::Rotation> rotation) { rotation = tw::facing(flight.velocity); });
  sim.add_system("tint", [](const Flight& flight, tw::Out<tw::Color> color) {
    const auto channel = [](float speed) { return static_cast<std::uint8_t>(160 + speed * (94 / cruise_speed)); };
    color = {channel(flight.velocity.x), channel(flight.velocity.y), channel(flight.velocity.z)};
  });
}

}  // namespace scenes
