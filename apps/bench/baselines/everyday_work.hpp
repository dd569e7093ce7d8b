#pragma once
// The components and the arithmetic of `tickwork-bench ecs`, which Tickwork and its baselines share. The kinds of work
// are those of abeimler/ecs_benchmark, and three more.

#include <algorithm>
#include <array>
#include <bit>
#include <functional>
#include <glm/geometric.hpp>
#include <vector>

#include <tickwork/runtime/components.hpp>
#include <tickwork/runtime/time.hpp>
#include <tickwork/sim/random.hpp>

namespace bench::everyday {

inline constexpr float dt = static_cast<float>(1.0 / 60);

inline constexpr std::uint32_t many = 500'000;
inline constexpr std::uint32_t few = 100;
inline constexpr std::uint32_t taggable = 100'000;
inline constexpr std::uint32_t flag_count = 10;
inline constexpr std::uint32_t flagged = 20 << flag_count;
inline constexpr std::uint32_t chained = 2'097'152;

/// One library's implementation of one workload.
struct Trial {
  std::function<tw::Duration()> run;      ///< Does it once, and returns how long the part that counts took.
  std::function<std::uint64_t()> result;  ///< A checksum of the state, whatever the order of entities.
};

/// One library's implementation of every workload. Each function makes a trial, and `count` is a number of entities.
struct Implementation {
  Trial (*spawn)();
  Trial (*spawn_in_bulk)();
  Trial (*get)(bool shuffled);
  Trial (*remove_and_add)();
  Trial (*despawn)();
  Trial (*four_systems)(std::uint32_t count);
  Trial (*tag)();
  Trial (*many_archetypes)();
  Trial (*chain)();
};

extern const Implementation in_tickwork;
extern const Implementation in_entt;

/// The chain as one loop over plain arrays.
Trial chain_fused_by_hand();

tw::Duration timed(const auto& work) {
  const auto start = std::chrono::steady_clock::now();
  work();
  return std::chrono::steady_clock::now() - start;
}

template <class T>
std::vector<T> in_random_order(std::vector<T> items) {
  tw::Random random(7);
  for (auto left = static_cast<std::uint32_t>(items.size()); left > 1; --left)
    std::swap(items[left - 1], items[random.below(left)]);
  return items;
}

/// Hashes one entity's components, none of which may have padding.
template <class... Components>
std::uint64_t digest(const Components&... components) {
  std::uint64_t hash = 1;
  const auto add = [&hash]<class T>(const T& component) {
    for (const std::uint32_t word : std::bit_cast<std::array<std::uint32_t, sizeof(T) / 4>>(component))
      hash = std::rotl((hash ^ word) * 0x9E37'79B9'7F4A'7C15, 29);
  };
  (add(components), ...);
  return hash;
}

struct Place {
  float x, y;
};
struct Pace {
  float x, y;
};
struct Age {
  std::uint32_t ticks;
  float seconds;
};
struct Health {
  int points, most, deaths;
};
struct Damage {
  int attack, defence;
};
struct Marked {};
template <std::uint32_t>
struct Flag {};

inline Place place_of(std::size_t index) { return {static_cast<float>(index % 1000), static_cast<float>(index >> 10)}; }
inline Pace pace_of(std::size_t index) { return {static_cast<float>(index % 7), 1}; }
inline Health health_of(std::uint32_t index) { return {static_cast<int>(index % 97), 100, 0}; }
inline Damage damage_of(std::uint32_t index) { return {static_cast<int>(index % 11), static_cast<int>(index % 5)}; }

/// Its `ticks` say in which tick of ten the entity is tagged.
inline Age turn_of(std::uint32_t index) { return {tw::Random(index).below(10), 0}; }

// The four systems. An entity lacks its Pace, Age or Damage, or none of them, by its index.

inline void move(Place& place, const Pace& pace) { place = {place.x + pace.x * dt, place.y + pace.y * dt}; }
inline void grow_older(Age& age) { age = {age.ticks + 1, age.seconds + dt}; }

inline void hurt(Health& health, const Damage& damage) {
  if (health.points > 0 && damage.attack > damage.defence) health.points -= damage.attack - damage.defence;
}

inline void revive(Health& health) {
  if (health.points <= 0) {
    health.points = health.most;
    ++health.deaths;
  } else if (health.points > health.most) {
    health.points = health.most;
  }
}

// The chain of eight.

struct Velocity {
  glm::vec3 value;
};
struct Heat {
  float value;
};

inline tw::Position start_of(std::size_t index) {
  return {place_of(index).x, static_cast<float>(index % 53), place_of(index).y};
}
inline Velocity launch_of(std::size_t index) { return {{pace_of(index).x, 2, -1}}; }

inline void gravity(Velocity& velocity) { velocity.value.y -= 9.8F * dt; }
inline void drag(Velocity& velocity) { velocity.value *= 0.999F; }
inline void pull(const tw::Position& position, Velocity& velocity) { velocity.value -= position * (0.1F * dt); }
inline void advance(const Velocity& velocity, tw::Position& position) { position += velocity.value * dt; }

inline void bounce(const tw::Position& position, Velocity& velocity) {
  if (position.y < 0 && velocity.value.y < 0) velocity.value.y = -velocity.value.y;
}

inline void clamp(tw::Position& position) { position.x = std::min(900.0F, std::max(-900.0F, position.x)); }
inline void warm(const Velocity& velocity, Heat& heat) { heat.value += glm::dot(velocity.value, velocity.value) * dt; }
inline void cool(Heat& heat) { heat.value *= 0.98F; }

}  // namespace bench::everyday
