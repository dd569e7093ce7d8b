// A shared library with hidden symbols and its own copy of Tickwork, as a game's plugin may be.
#pragma once

#include <tickwork/sim.hpp>

#ifndef _WIN32
#define PLUGIN_API [[gnu::visibility("default")]]
#elif defined(test_plugin_EXPORTS)
#define PLUGIN_API __declspec(dllexport)
#else
#define PLUGIN_API
#endif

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
PLUGIN_API void add_systems(tw::Simulation& sim);

PLUGIN_API float first_x(const tw::Snapshot& snapshot);

}  // namespace plugin
