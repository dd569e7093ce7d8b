// The game that every run plays. Its systems throw if a reaction, a spawned entity's id or a job's result is wrong.
#pragma once

#include <functional>

#include <tickwork/runtime/actions.hpp>
#include <tickwork/sim.hpp>

namespace tw::chaos {

/// How many models, atlases and layers the objects use. Atlases are numbered from 1, and the others from 0.
inline constexpr std::uint32_t model_count = 3;
inline constexpr std::uint32_t atlas_count = 2;
inline constexpr std::uint32_t layer_count = 4;

inline constexpr Action jump{"jump"};
inline constexpr Action turn{"turn"};

struct Unit {
  String name;
  List<glm::vec2> path;
  std::vector<std::int32_t> wounds;
  Entity pet;  ///< A child, whose id was provisional when it was stored here.
};

struct Health {
  std::int32_t points = 0;
};

/// A player's command.
struct Order {
  std::uint32_t serial = 0;
  std::uint32_t population = 0;
  String word;
  List<glm::vec2> path;
};

/// The game's resource.
struct Totals {
  std::uint32_t population = 40;  ///< How many units there should be.
  std::uint64_t living = 0;       ///< How many there are, by the count of reactions.
  std::uint64_t digest = 0;       ///< Every input and result changes it, and it steers the units.
  String word;
  List<std::int64_t> awaited;  ///< The ticks whose jobs have no due tick and have yet to answer.
};

// The notices. No tick sends two that are equal.
struct Shout {
  Entity pet;
  String text;
};
struct Milestone {
  std::uint64_t digest = 0;
};

enum class UntimedJobs {
  none,    ///< As in a match, every job has a due tick.
  start,   ///< Some jobs have no due tick.
  expect,  ///< Those are not started, because their results are in the input already.
};

/// Adds all but the controls, which are to call `apply_actions`.
void add_game(Simulation& sim, UntimedJobs jobs);
void apply_actions(const Actions& actions, Totals& totals);

/// The game with the controls of one player. The caller adds the resource `Actions`. A system calls `on_tick` in each
/// tick.
void add_solo_game(Simulation& sim, UntimedJobs jobs, const std::function<void(const Tick&)>& on_tick = {});

/// Mostly the order is for a few units. With `large`, it is at times for several chunks of them.
Order random_order(Random& random, bool large);

/// Presses or releases a key, or moves a stick.
void post_random_control(Random& random, InputQueue& input);
void rebind_at_random(Random& random, Bindings& bindings);

}  // namespace tw::chaos
