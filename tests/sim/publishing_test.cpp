#include "sim/fixtures.hpp"
#include "support/fake_clock.hpp"
#include "support/fakes.hpp"

namespace tw::test {
namespace {

TEST(Publishing, OneObjectMovedOnceComesToRestAndTheOthersNeverChange) {
  Simulation sim;
  const auto entities = spawn_numbered(sim, 1000, Position(1, 2, 3));
  sim.add_system("nudge", [](const Tick& tick, const Health& health, Position& position) {
    if (tick.number == 5 && health.points == 500) position.x = 7.3F;
  });
  FakeClock clock(2);
  FakePresenter presenter;
  std::vector<float> path;
  presenter.on_draw = [&](const Frame& frame) {
    path.push_back(drawn_at(frame.snapshot, entities[500], frame.alpha).x);
    for (const int other : {0, 499, 501, 999})
      EXPECT_EQ(drawn_at(frame.snapshot, entities[other], frame.alpha), glm::vec3(1, 2, 3));
  };
  run(sim, presenter, {.frame_rate = 240, .ticks = 20, .clock = &clock});
  EXPECT_TRUE(std::ranges::is_sorted(path));
  EXPECT_GE(std::ranges::count_if(path, [](float x) { return x > 1 && x < 7.3F; }), 3);
  EXPECT_THAT(std::vector(path.end() - 40, path.end()), testing::Each(7.3F));
}

TEST(Publishing, OnlyChunksWhoseValuesChangedGetNewVersions) {
  Simulation sim(on_threads(2));
  spawn_numbered(sim, 3000, Position{}, Color{});
  sim.add_system("some", [](const Health& health, Position& position) { position.x += health.points == 1500 ? 1 : 0; });
  const SnapshotRef first = sim.publish();
  for (int tick = 0; tick < 3; ++tick) {
    sim.step();
    const SnapshotRef next = sim.publish();
    for (std::size_t chunk = 0; chunk < 3; ++chunk) {
      const Batch& before = first->batches()[0];
      const Batch& after = next->batches()[0];
      EXPECT_EQ(after.column<Position>(chunk).to_version == before.column<Position>(chunk).to_version, chunk != 1);
      EXPECT_EQ(after.column<Color>(chunk).from_version, before.column<Color>(chunk).to_version);
    }
  }
}

TEST(Publishing, ASnapshotSaysWhatIsHidden) {
  Simulation sim;
  const Entity ghost = sim.spawn(Position{}, Hidden{});
  EXPECT_NE(Locator().get<Hidden>(*sim.publish(), ghost), nullptr);
  sim.remove<Hidden>(ghost);
  EXPECT_EQ(Locator().get<Hidden>(*sim.publish(), ghost), nullptr);
}

TEST(Publishing, AppsAddDataOfTheirOwnWhichOutlivesTheSimulation) {
  SnapshotRef snapshot;
  Entity hero;
  {
    Simulation sim;
    hero = sim.spawn(Position{}, Health{10}, Armour{1});
    sim.add_resource(std::int64_t{0});
    EXPECT_EQ(Locator().get<Health>(*sim.publish(), hero), nullptr);
    sim.add_to_snapshots<Health>();
    sim.add_to_snapshots<std::int64_t>();
    sim.add_system("hurt", [](Health& health, Res<std::int64_t> score) { *score += health.points--; });
    sim.step(2);
    snapshot = sim.publish();
    sim.step(2);
  }
  EXPECT_EQ(Locator().get<Health>(*snapshot, hero)->points, 8);
  EXPECT_EQ(Locator().get<Armour>(*snapshot, hero), nullptr);
  EXPECT_EQ(*snapshot->resource<std::int64_t>(), 19);
}

}  // namespace
}  // namespace tw::test
