#pragma once

#include <tickwork/runtime/entity.hpp>
#include <tickwork/runtime/time.hpp>
#include <tickwork/sim/random.hpp>

namespace tw {

namespace detail {

/// Raised by `Tick::random` with no entity, so that a system which runs for each can be told of it.
inline constinit thread_local bool drew_for_no_entity = false;

}  // namespace detail

/// The tick that is being run. A system gets it by taking `const tw::Tick&`.
struct Tick {
  std::int64_t number = 0;  ///< The first is 1.
  float dt = 0;             ///< Seconds of game time in it. For a system that runs every Nth tick, N times that.
  Duration time{};          ///< Game time at its end.
  std::uint64_t key = 0;    ///< Made of the seed, the number and the system's name.

  /// Random numbers for this system, this tick and this entity alone, whichever thread runs it. Asking again starts
  /// the same numbers again. With `Entity{}`, all entities get the same.
  constexpr Random random(Entity entity) const {
    return Random(key ^ (std::uint64_t{entity.generation} << 32 | entity.index));
  }

  /// For a system that runs once. In any other it gives a warning.
  constexpr Random random() const {
    if (!std::is_constant_evaluated()) detail::drew_for_no_entity = true;
    return random(Entity{});
  }
};

}  // namespace tw
