#include "sim/plugin.hpp"

#include <gtest/gtest.h>

#include "support/scratch_folder.hpp"

namespace plugin {
namespace {

TEST(Plugin, ItsTypesAreTheHostsEverywhere) {
  tw::Simulation sim({.threads = 2, .inline_below = {}});
  const tw::Entity car = sim.spawn(Fuel{10}, tw::Position{});
  sim.add_resource(Burnt{});
  add_systems(sim);
  sim.post(Refill{100});
  sim.step(2);

  EXPECT_EQ(sim.get<Fuel>(car).litres, 108);
  EXPECT_EQ(first_x(*sim.publish()), 2);
  int fuelled = 0;
  sim.each([&](const Fuel&) { ++fuelled; });
  EXPECT_EQ(fuelled, 3);
  int burnt = 0;
  sim.notices().drain(2, [&](tw::Message notice) { burnt += notice.as<Burnt>().value_or(Burnt{}).litres; });
  EXPECT_EQ(burnt, 1 + 2);

  const tw::test::ScratchFolder folder;
  sim.save(folder / "save");
  tw::Simulation other;
  other.add_resource(Burnt{});
  add_systems(other);
  other.load(folder / "save");
  for (tw::Simulation* each : {&sim, &other}) each->step();
  EXPECT_EQ(other.state_hash(), sim.state_hash());
}

}  // namespace
}  // namespace plugin
