#pragma once

#include <tickwork/sim/simulation.hpp>

#include "files/simulation_files.hpp"
#include "world/publisher.hpp"

namespace tw {

struct Simulation::Parts {
  Parts(Simulation& sim, const SimulationOptions& options)
      : engine(sim, sim.store(), options),
        publisher(sim.store(), {detail::ports_of(sim), &sim.notices()}, engine.warnings()),
        time(engine, sim.notices(), publisher.smoother(), options),
        files(engine, time, options) {}

  detail::Engine engine;
  detail::Publisher publisher;
  detail::Timekeeper time;
  detail::SimulationFiles files;
};

}  // namespace tw
