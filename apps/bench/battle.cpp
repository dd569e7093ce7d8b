#include "bench/battle.hpp"

#include "skirmish/rules/battle.hpp"

namespace bench {
namespace {

/// An army on the march costs less than one that fights, so the march is not measured.
constexpr int ticks_to_meet = 750;

void build_battle(tw::Simulation& sim, const scenes::Settings& settings) {
  sim.set_tick_rate(skirmish::tick_rate);
  skirmish::set_up(sim, settings.objects, settings.seed);
  sim.step(ticks_to_meet);
}

}  // namespace

const scenes::Scene battle{battle_name, 20'000, skirmish::bytes_per_unit, 1, build_battle};

}  // namespace bench
