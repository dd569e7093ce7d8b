// A shared library with hidden symbols and its own copy of Tickwork, as a game's plugin may be.
#pragma once

#include <tickwork/sim.hpp>

namespace plugin {

struct Fuel {
  int litres = 0;
};
struct Refill {
  int litres = 0;
};
struct Burnt {
  int litres = 0;
};

/// Adds systems that use each of those, and one that spawns a component which only the plugin knows.
[[gnu::visibility("default")]] void add_systems(tw::Simulation& sim);

[[gnu::visibility("default")]] float first_x(const tw::Snapshot& snapshot);

}  // namespace plugin
