// The rules of Skirmish. Two armies fight over a line of beacons. Each beacon scores for the side that holds it, and
// the first side to reach the goal wins.
#pragma once

#include "skirmish/rules/army.hpp"

namespace skirmish {

inline constexpr double tick_rate = 30;
inline constexpr std::uint32_t max_units = 1'000'000;
inline constexpr std::size_t bytes_per_unit = 2'000;

struct Beacon {
  static constexpr float radius = 20;

  float control = 0;  ///< From -1, which is red's, to 1, which is blue's.
  std::optional<Side> holder{};
};

/// A resource.
struct Battle {
  std::uint32_t units = 2;
  std::uint64_t seed = 1;
  std::uint32_t round = 0;  ///< Counts the rematches.
  std::int64_t first_tick = 0;
  std::uint32_t goal = 1;
  std::array<std::uint32_t, 2> points{};
  std::optional<Side> winner{};
  tw::Duration won_at{};

  /// Whether it was won long enough ago for all to have seen that.
  bool is_long_over(tw::Duration now) const { return winner && now - won_at >= 5s; }
  void describe_fields(tw::Fields& field) const { field("units", units).range(0, max_units); }
};

/// Adds all resources and systems, and draws up two armies of `units` soldiers in all.
void set_up(tw::Simulation& sim, std::uint32_t units, std::uint64_t seed);

/// Replaces the field and all that is on it with those of `Battle::round`.
void deploy(tw::World& world);

// The parts of `set_up`, each in a file of its own.
void add_rank_systems(tw::Simulation& sim);
void add_company_systems(tw::Simulation& sim);
void add_soldier_systems(tw::Simulation& sim);
void add_combat_systems(tw::Simulation& sim);
void add_effect_systems(tw::Simulation& sim);
void add_player_systems(tw::Simulation& sim);

}  // namespace skirmish
