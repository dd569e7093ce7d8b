#include "sim/plugin.hpp"

namespace plugin {

struct Smoke {};

void add_systems(tw::Simulation& sim) {
  sim.add_system("drive", [](tw::Events<Refill> refills, Fuel& fuel, tw::Position& position, tw::Res<Burnt> burnt) {
    for (const Refill& refill : refills) fuel.litres += refill.litres;
    position.x += 1;
    --fuel.litres;
    ++burnt->litres;
  });
  sim.add_system("report", [](tw::Res<const Burnt> burnt, tw::Commands commands) {
    commands.spawn(Smoke{}, Fuel{});
    commands.notify(*burnt);
  });
}

float first_x(const tw::Snapshot& snapshot) { return snapshot.batches()[0].column<tw::Position>(0).to[0].x; }

}  // namespace plugin
