#pragma once

#include <gmock/gmock.h>

#include "skirmish/rules/battle.hpp"
#include "skirmish/rules/players.hpp"

namespace skirmish {

/// The game on one machine, with no display. A warning from the engine fails the test.
struct Game {
  explicit Game(std::uint32_t units, const Autopilot& autopilot = {},
                const tw::SimulationOptions& options = {.threads = 1},
                const tw::net::MatchOptions& match_options = {.prediction = 0})
      : sim(complete(options)), match(sim, match_options) {
    set_up(sim, units, options.seed);
    add_commands(match, sim, autopilot);
  }

  static tw::SimulationOptions complete(tw::SimulationOptions options) {
    options.tick_rate = tick_rate;
    options.app = "tickwork-skirmish";
    options.on_warning = [](std::string_view warning) { ADD_FAILURE() << warning; };
    return options;
  }

  /// It stops early if the match ends.
  void play(std::int64_t ticks) { tw::run(match, {.unpaced = true, .ticks = ticks}); }

  Battle& battle() { return sim.resource<Battle>(); }
  glm::vec2 place_of(tw::Entity entity) const { return on_map(sim.get<tw::Position>(entity)); }

  tw::Entity company(Side side, Kind kind) {
    tw::Entity found;
    sim.each([&](tw::Entity entity, const Company& each) {
      if (!found && each.side == side && each.kind == kind) found = entity;
    });
    return found;
  }

  std::size_t soldiers() {
    std::size_t count = 0;
    sim.each([&](const Soldier&) { ++count; });
    return count;
  }

  tw::Simulation sim;
  tw::net::Match match;
};

}  // namespace skirmish
