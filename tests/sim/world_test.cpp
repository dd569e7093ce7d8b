#include <rapidcheck/gtest.h>
#include <map>
#include <set>

#include "sim/fixtures.hpp"

namespace tw::test {
namespace {

/// The world as a map, with what each position was when the tick began.
class WorldModel {
 public:
  void act(World& world, Random& random) {
    const Entity entity = ever_.empty() ? Entity{} : ever_[random.below(static_cast<std::uint32_t>(ever_.size()))];
    const auto value = static_cast<int>(random.below(1000));
    const auto found = living_.find(entity);
    const std::uint32_t action = random.below(8);
    if (action == 0) {
      RC_ASSERT(world.despawn(entity) == (living_.erase(entity) == 1));
    } else if (action <= 2 || found == living_.end()) {
      spawn(world, value);
    } else if (action == 3) {
      world.add(entity, Health{value});
      found->second.health = value;
    } else if (action == 4) {
      world.remove<Health>(entity);
      found->second.health.reset();
    } else if (action == 5) {
      world.teleport(entity, {static_cast<float>(value), 0, 0});
      found->second.x = static_cast<float>(value);
      found->second.earlier_x.reset();
    } else {
      found->second.x = world.edit<Position>(entity).x += 1;
    }
  }

  void spawn(World& world, int value) {
    const Entity entity = world.spawn(Position(static_cast<float>(value), 0, 0));
    RC_ASSERT(given_out_.insert(entity).second);
    ever_.push_back(entity);
    living_[entity] = {static_cast<float>(value), std::nullopt, std::nullopt};
  }

  void begin_tick() {
    for (auto& [entity, object] : living_) object.earlier_x = object.x;
  }

  void check(World& world) const {
    RC_ASSERT(world.size() == living_.size());
    const auto agrees = [&](Entity entity) {
      const auto found = living_.find(entity);
      if (found == living_.end()) return !world.alive(entity) && !world.find<Position>(entity);
      const auto* health = world.find<Health>(entity);
      return world.get<Position>(entity).x == found->second.x &&
             (health ? std::optional(health->points) : std::nullopt) == found->second.health;
    };
    RC_ASSERT(std::ranges::all_of(ever_, agrees));
  }

  void check(const Snapshot& snapshot) const {
    RC_ASSERT(snapshot.size() == living_.size());
    std::size_t right = 0;
    for (const Batch& batch : snapshot.batches()) {
      for (std::size_t chunk = 0; chunk < batch.chunk_count(); ++chunk) {
        const Column<Position> positions = batch.column<Position>(chunk);
        std::size_t row = 0;
        for (const Entity entity : batch.column<Entity>(chunk).to) {
          const Object& object = living_.at(entity);
          right +=
              positions.to[row].x == object.x && positions.from[row].x == object.earlier_x.value_or(object.x) ? 1 : 0;
          ++row;
        }
      }
    }
    RC_ASSERT(right == living_.size());
  }

 private:
  struct Object {
    float x;
    std::optional<float> earlier_x;
    std::optional<int> health;
  };

  std::map<Entity, Object> living_;
  std::vector<Entity> ever_;
  std::set<Entity> given_out_;
};

RC_GTEST_PROP(World, AgreesWithAMapAndSoDoItsSnapshots, (std::uint64_t seed)) {
  Simulation sim(on_threads(1));
  WorldModel model;
  Random random(seed);
  // Some runs start just short of a full chunk, and so cross its edge both ways.
  for (int i = random.chance(0.15F) ? 1020 : 0; i > 0; --i) model.spawn(sim, i);
  sim.add_system("act", [&](World& world) {
    for (std::uint32_t i = random.below(30); i > 0; --i) model.act(world, random);
  });

  SnapshotRef held;
  WorldModel model_of_held;
  for (int tick = 0; tick < 5; ++tick) {
    model.begin_tick();
    sim.step();
    model.check(sim);
    if (held) model_of_held.check(*held);
    if (random.chance(0.3F)) continue;
    held = sim.publish();
    model.check(*held);
    model_of_held = model;
  }
}

TEST(World, AStaleIdIsNeverAliased) {
  Simulation sim;
  const Entity first = sim.spawn(Health{1});
  sim.despawn(first);
  const Entity second = sim.spawn(Health{2});
  EXPECT_EQ(second.index, first.index);
  EXPECT_FALSE(sim.alive(first));
  EXPECT_FALSE(sim.despawn(first));
  EXPECT_THAT([&] { sim.get<Health>(first); }, fails_with("dead or has no tw::test::Health"));
  EXPECT_THAT([&] { sim.add(first, Enemy{}); }, fails_with("is dead"));
  EXPECT_EQ(sim.get<Health>(second).points, 2);
}

TEST(World, FiltersAndOptionalComponentsSelect) {
  Simulation sim;
  const std::array entities{sim.spawn(Health{}), sim.spawn(Health{}, Enemy{}), sim.spawn(Health{}, Armour{7}),
                            sim.spawn()};
  sim.add_system("with", [](Health& health, With<Enemy>) { health.points += 1000; });
  sim.add_system("without", [](Health& health, Without<Enemy>) { health.points += 100; });
  sim.add_system("optional", [](Health& health, Armour* armour) { health.points += armour ? armour->points++ : 1; });
  sim.step();
  EXPECT_EQ(sim.get<Health>(entities[0]).points, 101);
  EXPECT_EQ(sim.get<Health>(entities[1]).points, 1001);
  EXPECT_EQ(sim.get<Health>(entities[2]).points, 107);
  EXPECT_EQ(sim.get<Armour>(entities[2]).points, 8);
}

TEST(World, AnOutThatIsNotAssignedKeepsItsValue) {
  Simulation sim;
  const auto entities = spawn_numbered(sim, 2, Armour{5});
  sim.add_system("some", [](const Health& health, Out<Armour> armour) {
    if (health.points == 1) armour = {9};
  });
  sim.step();
  EXPECT_EQ(sim.get<Armour>(entities[0]).points, 5);
  EXPECT_EQ(sim.get<Armour>(entities[1]).points, 9);
}

TEST(World, RefusesMisuseByName) {
  Simulation sim;
  EXPECT_THAT([&] { sim.spawn(Health{}, Health{}); }, fails_with("only one tw::test::Health"));
  EXPECT_THAT([&] { sim.resource<Armour>(); }, fails_with("no resource tw::test::Armour"));
  sim.add_resource(Armour{});
  EXPECT_THAT([&] { sim.add_resource(Armour{}); }, fails_with("already has"));
  sim.spawn(Health{});
  EXPECT_THAT([&] { sim.each([&](Entity entity) { sim.despawn(entity); }); }, fails_with("inside `each`"));
  sim.add_system("sneaky", [&](const Health&) { sim.spawn(); });
  EXPECT_THAT([&] { sim.step(); }, fails_with("'sneaky'", "tw::Commands"));
}

struct Spaced {
  char letter;
  int number;
};

TEST(StateHash, IgnoresPaddingAndTheOrderInWhichTablesWereMade) {
  const auto hash = [](int filler, bool enemies_first) {
    Simulation sim;
    Spaced value{};
    std::memset(&value, filler, sizeof value);
    value.letter = 'a';
    value.number = 1;
    const std::array pair{sim.spawn(), sim.spawn()};
    if (enemies_first) sim.add(pair[1], Enemy{});
    sim.add(pair[0], value);
    sim.add(pair[1], Enemy{});
    return sim.state_hash();
  };
  EXPECT_EQ(hash(0, false), hash(0x55, true));
}

TEST(StateHash, SeesEveryKindOfState) {
  Simulation sim;
  const auto entities = spawn_numbered(sim, 3000);
  sim.add_resource(Armour{});
  sim.add_system("rare", [](Events<Health>) {}, {.every = 100});
  std::set hashes{sim.state_hash()};
  const auto changed = [&] { return hashes.insert(sim.state_hash()).second; };
  EXPECT_FALSE(changed());
  sim.edit<Health>(entities[2999]).points = -1;
  EXPECT_TRUE(changed());
  sim.add(entities[2999], Enemy{});
  EXPECT_TRUE(changed());
  sim.despawn(sim.spawn());
  EXPECT_TRUE(changed());
  sim.resource<Armour>().points = 1;
  EXPECT_TRUE(changed());

  const auto after_posting = [](const auto& message) {
    Simulation other;
    other.add_system("rare", [](Events<Health>) {}, {.every = 100});
    other.post(message);
    other.step(2);
    return other.state_hash();
  };
  EXPECT_NE(after_posting(Health{1}), after_posting(Health{2}));
  EXPECT_NE(after_posting(ButtonEvent{Key::a, true}), after_posting(ButtonEvent{Key::b, true}));
}

template <class Count>
struct Tally {
  Count count;
};

TEST(World, HoldsTwoTypesThatDifferOnlyInTheKindOfLong) {
  Simulation sim;
  const Entity both = sim.spawn(Tally<long long>{1}, Tally<long>{2});
  EXPECT_EQ(sim.get<Tally<long long>>(both).count, 1);
  EXPECT_EQ(sim.get<Tally<long>>(both).count, 2);
  EXPECT_THAT(describe<Tally<std::int64_t>>().name, testing::EndsWith("Tally<std::int64_t>"));
}

}  // namespace
}  // namespace tw::test
