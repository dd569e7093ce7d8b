#pragma once

#include "bench/baselines/orbit_baselines.hpp"
#include "scenes/scenes.hpp"

namespace bench {

inline std::vector<scenes::Orbit> orbits_of(tw::Simulation& sim) {
  std::vector<scenes::Orbit> orbits;
  sim.each([&](const scenes::Orbit& orbit) { orbits.push_back(orbit); });
  return orbits;
}

/// Throws unless a baseline that has run as many ticks from the same start has its objects where `sim` does.
inline void check_same_orbits(tw::Simulation& sim, const OrbitBaseline& baseline) {
  // Their roundings differ, and the difference grows with each tick.
  const float tolerance = scenes::widest_orbit * 1e-6F * static_cast<float>(sim.moment().tick + 1);
  sim.each([&, index = std::size_t{0}](const tw::Position& position) mutable {
    if (glm::length(position - baseline.position(index++)) > tolerance)
      throw tw::Error("a baseline computed other orbits");
  });
}

}  // namespace bench
