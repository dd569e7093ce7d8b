// What `flock` and `hunt` share: boids with separation, alignment and cohesion, and the flight of a predator.
#pragma once

#include "scenes/flock.hpp"
#include "scenes/population.hpp"

namespace scenes {

struct Steering {
  glm::vec3 acceleration{0, 0, 0};
};
struct Age {
  float seconds_left;
};
using Boids = tw::Grid<Flight>;

inline constexpr float boid_length = 9;
inline constexpr float neighbour_radius = 20;
inline constexpr float cruise_speed = 60;
inline constexpr float catch_radius = 16;
inline constexpr float flee_radius = 90;

/// Gives each boid about five neighbours, before they gather.
inline float flock_half_side(std::uint32_t boids) {
  return cube_side(static_cast<float>(std::max(boids, 100U)) * 6700) / 2;
}

/// Spawns a boid through a world or commands. It is drawn as `model` if that is set, and otherwise as a dart.
void hatch(auto& spawner, tw::Random& random, float half_side, tw::Mesh model = {}) {
  const bool darts = model == tw::Mesh{};
  const tw::Position position = somewhere(random, half_side);
  const Flight flight{random.direction() * cruise_speed};
  spawner.spawn(position, tw::facing(flight.velocity), tw::Scale(darts ? boid_length : boid_length / 2),
                darts ? tw::Mesh::dart : model, tw::Color{}, flight, Steering{}, Age{random.between(0, 20)});
}

/// The acceleration with which a boid flees, where `away` is its offset from the predator.
inline glm::vec3 flee(const glm::vec3& away) {
  return away * (12 * std::max(0.0F, 1 - glm::dot(away, away) / (flee_radius * flee_radius)));
}

inline void fly(float dt, float half_side, const glm::vec3& acceleration, Flight& flight, tw::Position& position) {
  const glm::vec3 outside = position - glm::clamp(glm::vec3(position), -half_side, half_side);
  const glm::vec3 velocity = flight.velocity + (acceleration - outside * 3.0F) * dt;
  flight.velocity = velocity * (cruise_speed / (glm::length(velocity) + 1e-3F));
  position += flight.velocity * dt;
}

/// Moves a predator by one tick. With a `turn` of 0, it flies in a circle.
void prowl(float dt, float half_side, float turn, float climb, Predator& predator, tw::Position& position,
           tw::Rotation& rotation);

// Each of these adds systems. Call them in this order, with a scene's own systems between them.
void add_flocking(tw::Simulation& sim);
void add_ageing(tw::Simulation& sim);
void add_appearance(tw::Simulation& sim);

}  // namespace scenes
