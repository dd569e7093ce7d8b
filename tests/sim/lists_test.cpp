// Components that own memory. The generated programs move them about in every way.
#include <set>

#include "sim/fixtures.hpp"

namespace tw::test {
namespace {

struct Route {
  List<int> stops;
  std::string label;
};

/// Counts its living copies.
class Counted {
 public:
  Counted() = default;
  explicit Counted(std::shared_ptr<int> token) : token_(std::move(token)) {}
  void describe_fields(Fields& field) const {
    field("token", reinterpret_cast<const std::array<std::uintptr_t, 2>&>(token_));
  }

 private:
  std::shared_ptr<int> token_;
};

TEST(Lists, GrowInParallelWhileASnapshotKeepsItsOwn) {
  Simulation sim(on_threads(3));
  sim.add_to_snapshots<Route>();
  std::vector<Entity> entities(3000);
  sim.spawn_many(entities, [](std::size_t i) { return Route{{static_cast<int>(i)}, "a"}; });
  sim.add_system("grow", [](const Tick& tick, Route& route) {
    route.stops.push_back(static_cast<int>(tick.number));
    route.label += "b";
  });
  sim.step();
  const SnapshotRef first = sim.publish();
  sim.despawn(entities[0]);
  sim.step(2);

  const auto* shown = Locator().get<Route>(*first, entities[2999]);
  EXPECT_EQ(shown->stops, (List<int>{2999, 1}));
  EXPECT_EQ(shown->label, "ab");
  EXPECT_EQ(sim.get<Route>(entities[2999]).stops, (List<int>{2999, 1, 2, 3}));
  EXPECT_EQ(sim.get<Route>(entities[2999]).label, "abbb");
}

TEST(Lists, MayComeFromTheWorldThatTheyAreAddedTo) {
  Simulation sim;
  const Entity first = sim.spawn(Route{{1, 2}, "a label that is too long to be short"});
  for (int i = 0; i < 40; ++i) {
    sim.spawn(sim.get<Route>(first));
    const Entity bare = sim.spawn();
    sim.add(bare, sim.get<Route>(first));
  }
  sim.each([](const Route& route) { EXPECT_EQ(route.stops.size() + route.label.size(), 38); });
}

TEST(Lists, GiveUpTheirMemoryWithTheirEntity) {
  const auto token = std::make_shared<int>();
  {
    Simulation sim;
    const std::vector<Entity> entities = spawn_numbered(sim, 100, Counted(token));
    sim.add_system("cull", [](Entity self, const Health& health, Commands commands) {
      if (health.points >= 50) commands.despawn(self);
      if (health.points < 10) commands.remove<Counted>(self);
    });
    sim.step();
    EXPECT_EQ(token.use_count(), 1 + 40);
  }
  EXPECT_EQ(token.use_count(), 1);
}

TEST(Lists, AreSharedByHistoryUnlessTheyChange) {
  const auto history_bytes = [](int busy) {
    Simulation sim({.history = true});
    spawn_numbered(sim, 100);
    for (int i = 0; i < 100; ++i)
      sim.add(Entity{static_cast<std::uint32_t>(i), 1}, Route{List<int>(std::vector<int>(10'000))});
    sim.add_system("touch", [busy](const Health& health, Route& route) {
      if (health.points < busy) ++route.stops.edit(0);
    });
    sim.step(200);
    sim.seek(50);
    EXPECT_EQ(sim.get<Route>({0, 1}).stops[0], 50);
    return static_cast<double>(sim.history_bytes());
  };
  constexpr double all_lists = 100.0 * 10'000 * sizeof(int);
  EXPECT_NEAR(history_bytes(1), 1.1 * all_lists, 0.1 * all_lists);
  EXPECT_NEAR(history_bytes(100), 11 * all_lists, 0.5 * all_lists);
}

TEST(Lists, MakeAResourceStateUnlessItMayBeScratchSpace) {
  struct Deck {
    List<int> cards;
  };
  struct Scratch {
    std::vector<int> numbers;
  };
  struct Kept {
    std::vector<int> numbers;
    void describe_fields(Fields&) const {}
  };
  Simulation sim;
  Deck& deck = sim.add_resource(Deck{});
  Scratch& scratch = sim.add_resource(Scratch{});
  Kept& kept = sim.add_resource(Kept{});
  std::set<std::uint64_t> hashes{sim.state_hash()};
  scratch.numbers.push_back(1);
  EXPECT_FALSE(hashes.insert(sim.state_hash()).second);
  deck.cards.push_back(1);
  EXPECT_TRUE(hashes.insert(sim.state_hash()).second);
  kept.numbers.push_back(1);
  EXPECT_TRUE(hashes.insert(sim.state_hash()).second);
}

}  // namespace
}  // namespace tw::test
