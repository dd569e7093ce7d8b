// Boids that keep apart, line up and draw together, and a predator that W, A, S and D steer. Boids die of age or are
// caught, and as many hatch.
#include "scenes/flock.hpp"

#include "scenes/population.hpp"

namespace scenes {
namespace {

struct Steering {
  glm::vec3 acceleration{0, 0, 0};
};
struct Age {
  float seconds_left;
};
struct Threat {
  glm::vec3 position{0, 0, 0};
};
using Boids = tw::Grid<Flight>;

constexpr float boid_length = 9;
constexpr float sight = 20;
constexpr float cruise = 60;
constexpr float jaws = 16;
constexpr float fright = 90;

/// Gives each boid about five neighbours, before they gather.
float flock_half_side(std::uint32_t boids) { return cube_side(static_cast<float>(std::max(boids, 100U)) * 6700) / 2; }

void steer_by_neighbours(tw::Res<const Boids> boids, tw::Lookup<Steering> steerings) {
  boids->update_each(steerings, [&](const Boids::Item& self, Steering& steering) {
    glm::vec3 apart(0);
    glm::vec3 heading(0);
    glm::vec3 middle(0);
    float count = 0;  // With the boid itself, so never zero.
    boids->within(self.position, sight, [&](const Boids::Item& other) {
      const glm::vec3 offset = other.position - self.position;
      apart -= offset * (1 / (glm::dot(offset, offset) + 1));
      heading += other.data.velocity;
      middle += offset;
      ++count;
    });
    steering.acceleration = apart * 220.0F + (heading / count - self.data.velocity) * 3.0F + middle * (5 / count);
  });
}

void steer_predator(const tw::Tick& tick, const tw::Input& input, Predator& predator, tw::Position& position,
                    tw::Rotation& rotation, tw::Res<Threat> threat, float half_side) {
  // Left alone, it circles.
  const float turn = input.axis(tw::Key::d, tw::Key::a) - input.axis(tw::PadAxis::left_x);
  const float climb = input.axis(tw::Key::s, tw::Key::w) - input.axis(tw::PadAxis::left_y);
  predator.heading = tw::wrap_angle(predator.heading + (turn * 2.5F + 2 * cruise / half_side) * tick.dt);
  const auto [sin, cos] = tw::sincos(predator.heading);
  const glm::vec3 velocity = glm::vec3(-sin, climb * 0.7F, -cos) * (1.5F * cruise);
  position = glm::clamp(position + velocity * tick.dt, -half_side, half_side);
  rotation = tw::facing(velocity);
  threat->position = position;
}

void build_flock(tw::Simulation& sim, const Settings& settings) {
  const float half_side = flock_half_side(settings.objects);
  const bool darts = settings.model == tw::Mesh{};
  const tw::Mesh shape = darts ? tw::Mesh::dart : settings.model;
  const tw::Scale size(darts ? boid_length : boid_length / 2);
  populate<Age>(sim, settings, [=](auto& spawner, tw::Random& random) {
    const tw::Position position = somewhere(random, half_side);
    const Flight flight{random.direction() * cruise};
    spawner.spawn(position, tw::facing(flight.velocity), size, shape, tw::Color{}, flight, Steering{},
                  Age{random.between(0, 20)});
  });
  sim.spawn(Predator{}, tw::Position(half_side * 0.75F, 0, 0), tw::Rotation{}, tw::Scale(6 * boid_length),
            tw::Mesh::dart, tw::Color{255, 50, 40});
  sim.add_resource(Threat{});
  sim.add_resource(Boids(sight));

  sim.add_system<Boids::rebuild>("index");
  sim.add_system<steer_by_neighbours>("flock");
  sim.add_system("prowl",
                 [half_side](const tw::Tick& tick, const tw::Input& input, Predator& predator, tw::Position& position,
                             tw::Rotation& rotation, tw::Res<Threat> threat, tw::Without<Flight>) {
                   steer_predator(tick, input, predator, position, rotation, threat, half_side);
                 });
  sim.add_system(
      "catch", [](tw::Res<const Boids> boids, tw::Res<const Threat> threat, Predator& predator, tw::Commands commands) {
        boids->within(threat->position, jaws, [&](const Boids::Item& boid) {
          commands.despawn(boid.entity);
          ++predator.catches;
        });
      });
  sim.add_system("age", [](const tw::Tick& tick, tw::Entity boid, Age& age, tw::Commands commands) {
    age.seconds_left -= tick.dt;
    if (age.seconds_left < 0) commands.despawn(boid);
  });
  sim.add_system("fly", [half_side](const tw::Tick& tick, tw::Res<const Threat> threat, const Steering& steering,
                                    Flight& flight, tw::Position& position) {
    const glm::vec3 away = position - threat->position;
    const float fear = std::max(0.0F, 1 - glm::dot(away, away) / (fright * fright));
    const glm::vec3 outside = position - glm::clamp(glm::vec3(position), -half_side, half_side);
    const glm::vec3 velocity =
        flight.velocity + (steering.acceleration + away * (12 * fear) - outside * 3.0F) * tick.dt;
    flight.velocity = velocity * (cruise / (glm::length(velocity) + 1e-3F));
    position += flight.velocity * tick.dt;
  });
  sim.add_system("face",
                 [](const Flight& flight, tw::Out<tw::Rotation> rotation) { rotation = tw::facing(flight.velocity); });
  sim.add_system("tint", [](const Flight& flight, tw::Out<tw::Color> color) {
    const auto channel = [](float speed) { return static_cast<std::uint8_t>(160 + speed * (94 / cruise)); };
    color = {channel(flight.velocity.x), channel(flight.velocity.y), channel(flight.velocity.z)};
  });
}

}  // namespace

const Scene flock{"flock", 10'000, 900, boid_length / 2, build_flock};

}  // namespace scenes
