#pragma once

#include <tickwork/runtime/entity.hpp>
#include <tickwork/runtime/time.hpp>
#include <tickwork/sim/random.hpp>

namespace tw {

namespace detail {

/// Set by `Tick::random` when it is given no entity, so that a per-entity system can be warned.
inline constinit thread_local bool random_had_no_entity = false;

}  // namespace detail

/// The tick that is being run. A system gets it by taking `const tw::Tick&`.
struct Tick {
  std::int64_t number = 0;  ///< The first tick is number 1.
  float dt = 0;           ///< Its length in seconds of game time. A system that runs every Nth tick sees N times that.
  Duration time{};        ///< Game time at its end.
  std::uint64_t key = 0;  ///< A hash of the seed, the tick's number and the system's name.

  /// Returns a random generator that is specific to this system, tick and entity, whichever thread runs it. Calling it
  /// again restarts the same sequence. With `Entity{}`, all entities get the same numbers.
  constexpr Random random(Entity entity) const {
    return Random(key ^ (std::uint64_t{entity.generation} << 32 | entity.index));
  }

  /// Returns the random generator of a system that runs once a tick. In a per-entity system it gives a warning.
  constexpr Random random() const {
    if (!std::is_constant_evaluated()) detail::random_had_no_entity = true;
    return random(Entity{});
  }
};

}  // namespace tw
