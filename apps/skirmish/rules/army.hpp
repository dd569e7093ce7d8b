// What an army is made of. A player gives orders to companies, and each soldier keeps his place in one.
#pragma once

#include "skirmish/rules/terrain.hpp"

namespace skirmish {

using namespace std::chrono_literals;

enum class Side : std::uint8_t { red, blue };
enum class Kind : std::uint8_t { spearman, archer, rider };

inline constexpr std::array sides{Side::red, Side::blue};
inline constexpr std::array kinds{Kind::spearman, Kind::archer, Kind::rider};

constexpr std::size_t index(auto enumerator) { return static_cast<std::size_t>(enumerator); }

/// The way from a side's camp to the enemy's.
inline glm::vec2 forward(Side side) { return {0, side == Side::red ? -1 : 1}; }

struct Stats {
  float speed;    ///< Metres a second, on level ground.
  float health;   ///< The damage that fells one.
  float damage;   ///< Of one blow.
  float spacing;  ///< Metres between neighbours in formation.
  Kind prey;      ///< What it does double damage to.
};

inline const Stats& stats(Kind kind) {
  static constexpr std::array<Stats, 3> all{
      {{4.6F, 100, 9, 1.3F, Kind::rider}, {4.8F, 70, 5, 1.4F, Kind::spearman}, {9, 130, 9, 1.8F, Kind::archer}}};
  return all[index(kind)];
}

/// Its `Position` is that of its banner, in the middle of the formation. It lasts as long as the battle does.
struct Company {
  static constexpr int files = 10;
  static constexpr int full_size = 50;

  Side side{};
  Kind kind{};
  int size = full_size;
  std::uint64_t filled = 0;  ///< A bit for each slot that has a living soldier.
  glm::vec2 facing{0, 1};
  bool marching = false;
  glm::vec2 camp{0, 0};
  tw::Timer muster{};  ///< When recruits fill its empty slots.

  int strength() const { return std::popcount(filled); }
  void describe_fields(tw::Fields& field) const { field("size", size).range(1, full_size); }
};

/// What a company knows of its surroundings.
struct Scouting {
  tw::Entity enemy{};  ///< The nearest company of the other side, if one is in sight.
  glm::vec2 enemy_place{0, 0};
  float enemy_distance = 1e6F;
  tw::Entity prey{};          ///< The nearest of the kind that it beats.
  glm::vec2 objective{0, 0};  ///< A beacon nearby, if possible one that its side does not hold.
};

/// A player's command: march to `goal`, or attack `target`.
struct Order {
  tw::Entity company{};
  glm::vec2 goal{0, 0};
  tw::Entity target{};
  bool queued = false;  ///< It waits for the earlier orders, and does not replace them.
};

struct Orders {
  static constexpr std::size_t max_queued = 16;

  tw::List<Order> queue;
  tw::List<glm::vec2> path;   ///< For the first of them.
  std::int64_t path_due = 0;  ///< The tick in which a search for a new path answers, or 0.
};

struct Soldier {
  tw::Entity company{};
  Side side{};
  Kind kind{};
  int slot = 0;

  void describe_fields(tw::Fields& field) const { field("slot", slot).range(0, Company::full_size - 1); }
};

struct Health {
  float share = 1;
};

/// What a soldier's company asks of him.
struct Post {
  glm::vec2 place{0, 0};
  glm::vec2 facing{0, 1};
  bool alert = false;                 ///< Enemies are close enough to look for.
  std::optional<glm::vec2> volley{};  ///< Where an archer is to shoot.
};

struct Motion {
  glm::vec2 velocity{0, 0};
  glm::vec2 facing{0, 1};
};

/// The enemy that a soldier is fighting hand to hand, if any.
struct Foe {
  tw::Entity entity{};
  glm::vec3 position{0, 0, 0};
};

struct Weapon {
  tw::Duration used = -1h;
  tw::Duration ready{};
};

/// How far arrows fly from ground of this height.
inline float bow_range(float height) { return 34 + height; }

inline constexpr float melee_range = 1.9F;

/// The direction of `way`, or else `otherwise` if it is too short to have one.
inline glm::vec2 direction_or(glm::vec2 way, glm::vec2 otherwise) {
  return glm::dot(way, way) > 1e-6F ? glm::normalize(way) : otherwise;
}

/// `way`, cut down to a length of at most `most`.
inline glm::vec2 limited(glm::vec2 way, float most) { return way * (most / std::max(glm::length(way), most)); }

}  // namespace skirmish
