#pragma once

#include <tickwork/runtime/detail/inspector_service.hpp>
#include <tickwork/sim/simulation.hpp>

#include "files/simulation_files.hpp"
#include "world/publisher.hpp"

namespace tw {

namespace detail {
/// Only a build that has the inspector defines it.
std::shared_ptr<InspectorService> make_debugger(Simulation& sim, Engine& engine, Timekeeper& time);
}  // namespace detail

struct Simulation::Parts {
  Parts(Simulation& sim, const SimulationOptions& options)
      : engine(sim, sim.store(), options),
        publisher(sim.store(), {detail::ports_of(sim), &sim.notices()}, engine.warnings()),
        time(engine, sim.notices(), publisher.smoother(), options),
        files(engine, time, options) {
    if constexpr (detail::has_inspector) publisher.set_inspector(inspector = detail::make_debugger(sim, engine, time));
  }

  detail::Engine engine;
  detail::Publisher publisher;
  detail::Timekeeper time;
  detail::SimulationFiles files;
  std::shared_ptr<detail::InspectorService> inspector;
};

}  // namespace tw
