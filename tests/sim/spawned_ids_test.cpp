#include "sim/fixtures.hpp"

namespace tw::test {
namespace {

struct Brood {
  Entity last;
  List<std::optional<Entity>> all;
};
struct Sibling {
  Entity other;
};

/// An opaque type: Tickwork cannot see its fields.
class Leash {
 public:
  explicit Leash(Entity held = {}) : held_(held) {}
  Entity held() const { return held_; }

 private:
  Entity held_;
};

TEST(SpawnedIds, BecomeRealInEveryComponentOnAnyThreadCount) {
  const auto run = [](int threads) {
    Simulation sim(on_threads(threads));
    spawn_numbered(sim, 2500, Brood{}, Leash());
    sim.add_system("twins", [](Entity self, const Health& health, Brood& brood, Commands commands) {
      if (health.points % 3 != 0) return;
      const Entity first = commands.spawn(Armour{health.points}, Parent{self});
      brood.last = commands.spawn(Sibling{first}, Parent{first});
      commands.add(first, Sibling{brood.last});
      brood.all.push_back(first);
    });
    sim.add_system("copy", [](const Brood& brood, Leash& leash) { leash = Leash(brood.last); });
    sim.step(2);
    sim.each([&](Entity self, const Health& health, const Brood& brood, const Leash& leash) {
      if (health.points % 3 != 0) return;
      const Entity first = sim.get<Sibling>(brood.last).other;
      EXPECT_TRUE(sim.get<Armour>(first).points == health.points && sim.get<Sibling>(first).other == leash.held());
      EXPECT_TRUE(std::ranges::equal(sim.children(self), brood.all) && sim.children(first) == std::vector{brood.last});
    });
    return sim.state_hash();
  };
  EXPECT_EQ(run(1), run(4));
}

struct SelfSaving {
  std::vector<Entity> entities;

  std::vector<std::byte> save() const {
    const auto bytes = std::as_bytes(std::span(entities));
    return {bytes.begin(), bytes.end()};
  }
  void load(std::span<const std::byte> bytes) {
    std::ranges::copy(bytes, std::as_writable_bytes(std::span(entities)).begin());
  }
};

TEST(SpawnedIds, BecomeRealInAllThatATickLetsOut) {
  Simulation sim;
  sim.add_resource(Leash());
  sim.add_resource(SelfSaving{});
  std::vector<Entity> heard;
  sim.add_system("next tick",
                 [&](Events<Sibling> events, Events<Added<Sibling>> added) {
                   for (const Sibling& event : events) heard.push_back(event.other);
                   for (const Added<Sibling>& event : added) heard.push_back(event.value.other);
                 },
                 {.serial = true});
  sim.add_system("spawn",
                 [](const Tick& tick, Commands commands, Send<Sibling> out, Res<Leash> leash, Res<SelfSaving> kept) {
                   if (tick.number > 1) return;
                   const Entity born = commands.spawn(Enemy{});
                   commands.add(born, Sibling{born});
                   out.send({born});
                   commands.notify(Sibling{born});
                   commands.start_due(2, [born] { return Sibling{born}; });
                   *leash = Leash(born);
                   kept->entities.push_back(born);
                 });
  sim.add_system("same tick", [](Events<Sibling> events, Commands commands) {
    for (const Sibling& event : events) commands.add(event.other, Health{5});
  });
  sim.add_system("world", [&](World& world, Events<Sibling> events) {
    for (const Sibling& event : events) EXPECT_EQ(world.get<Health>(event.other).points, 5);
  });
  sim.step(2);
  sim.notices().drain(2, [&](Message notice) { heard.push_back(notice.as<Sibling>().value_or(Sibling{}).other); });
  heard.push_back(sim.resource<Leash>().held());
  heard.push_back(sim.resource<SelfSaving>().entities.at(0));
  EXPECT_EQ(heard, std::vector(6, Entity{0, 1}));
}

TEST(SpawnedIds, MayBeAskedForByAJob) {
  Simulation sim;
  sim.add_startup_system("spawn", [](Commands commands) {
    commands.start_due(2, [pending = commands.spawn(Health{})] { return Sibling{pending}; });
  });
  sim.add_system("hear", [](Events<Sibling> events, Lookup<Health> all) {
    for (const Sibling& event : events) all[event.other].points = 3;
  });
  sim.step(2);
  EXPECT_EQ(sim.get<Health>({0, 1}).points, 3);
}

TEST(SpawnedIds, ThatAreKeptOutOfReachArePointedOut) {
  std::string warning;
  Simulation sim({.on_warning = [&](std::string_view text) { warning = text; }});
  Entity captured;
  sim.add_system("spawn",
                 [&captured](Commands commands) { commands.despawn(std::exchange(captured, commands.spawn())); },
                 {.serial = true});
  sim.step(2);
  EXPECT_EQ(sim.size(), 2);
  EXPECT_THAT(warning, testing::HasSubstr("provisional id"));
  EXPECT_THAT([&] { sim.get<Health>(captured); }, fails_with("not there until the commands are carried out"));
}

TEST(Children, AreListedByTheirIdsHoweverTheyCame) {
  Simulation sim;
  const std::vector<Entity> entities = spawn_numbered(sim, 5);
  for (const int child : {2, 4, 1, 3}) sim.set_parent(entities[child], entities[0]);
  sim.remove<Parent>(entities[3]);
  sim.add_system("count", [](Entity self, Health& health, Hierarchy hierarchy) {
    health.points = static_cast<int>(hierarchy.children(self).size());
  });
  sim.step();
  EXPECT_THAT(sim.children(entities[0]), testing::ElementsAre(entities[1], entities[2], entities[4]));
  EXPECT_EQ(sim.get<Health>(entities[0]).points, 3);
  EXPECT_THAT(sim.children({entities[0].index, 9}), testing::IsEmpty());
}

}  // namespace
}  // namespace tw::test
