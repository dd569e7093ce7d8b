// Every way of reaching a component, with an app's own and with built-in ones whose blocks snapshots share.

#include <set>

#include "sim/fixtures.hpp"

namespace tw::test {
namespace {

struct Reach {
  float radius = 0;
};

float& number_in(Position& position) { return position.x; }
float& number_in(auto& component) { return component.radius; }

template <class T>
class Access : public testing::Test {
 protected:
  static constexpr int count = 2500;

  Access() {
    for (int i = 0; i < count; ++i) {
      T value{};
      number_in(value) = static_cast<float>(i);
      entities.push_back(sim.spawn(value));
    }
  }

  /// Runs a tick while a snapshot and history share every block. Returns how much each entity's number grew.
  std::vector<float> growth_in_a_tick() {
    const SnapshotRef before = sim.publish();
    sim.step();
    std::vector<float> growth;
    Locator locator;
    for (const Entity entity : entities) {
      T now = sim.get<T>(entity);
      growth.push_back(number_in(now) - static_cast<float>(entity.index));
      if (const T* shown = locator.get<T>(*before, entity)) {
        EXPECT_EQ(number_in(now = *shown), entity.index);
      }
    }
    return growth;
  }

  Simulation sim{{.threads = 4, .inline_below = {}, .history = true}};
  std::vector<Entity> entities;
};

using AccessedTypes = testing::Types<Reach, Position, Sphere>;
TYPED_TEST_SUITE(Access, AccessedTypes, );

TYPED_TEST(Access, NestedLoopsSeeEachOthersWrites) {
  this->sim.add_system("pairs", [](Query<Entity, TypeParam> all) {
    all.each([&](Entity one, TypeParam& outer) {
      if (one.index % 1000 == 0) all.each([](Entity, TypeParam& inner) { number_in(inner) += 1; });
      if (one.index == 5) all.parallel_each([](Entity, TypeParam& inner) { number_in(inner) += 10; });
      number_in(outer) += 100;
    });
  });
  EXPECT_THAT(this->growth_in_a_tick(), testing::Each(113));
}

TYPED_TEST(Access, ReferencesFromEachStayGood) {
  this->sim.add_system("gather", [](Query<TypeParam> all) {
    std::set<TypeParam*> kept;
    all.each([&](TypeParam& component) { kept.insert(&component); });
    for (TypeParam* component : kept) number_in(*component) += 1;
  });
  this->sim.add_system("gather in the world", [](World& world) {
    std::set<TypeParam*> kept;
    world.each([&](TypeParam& component) { kept.insert(&component); });
    for (TypeParam* component : kept) number_in(*component) += 10;
  });
  EXPECT_THAT(this->growth_in_a_tick(), testing::Each(11));
}

TYPED_TEST(Access, ASerialSystemMayKeepReferencesThroughItsRun) {
  std::vector<TypeParam*> kept;
  const auto gather = [&](TypeParam& component) {
    kept.push_back(&component);
    if (kept.size() < this->entities.size()) return;
    for (TypeParam* each : kept) number_in(*each) += 1;
  };
  this->sim.add_system("gather", gather, {.serial = true});
  EXPECT_THAT(this->growth_in_a_tick(), testing::Each(1));
}

TYPED_TEST(Access, ParallelJobsWriteEntitiesOfTheirOwnThroughOneLookup) {
  this->sim.add_system("scatter", [&ids = this->entities](const Tick& tick, Jobs& jobs, Lookup<TypeParam> lookup) {
    const float by = tick.number % 2 == 0 ? -1 : 1;
    jobs.parallel_for(ids.size(), [&](std::size_t i) { number_in(lookup[ids[i * 1031 % ids.size()]]) += by; });
  });
  for (int round = 0; round < 100; ++round) {
    this->sim.publish();
    this->sim.step();
  }
  EXPECT_THAT(this->growth_in_a_tick(), testing::Each(1));
}

TEST(Publishing, AChunkThatIsOpenedForWritingButComesOutTheSameKeepsItsVersion) {
  Simulation sim;
  const Entity last = spawn_numbered(sim, 3000, Position{}, Sphere{}).back();
  sim.add_system("query", [](Query<Position, Sphere> all) { all.each([](Position&, Sphere&) {}); });
  sim.add_system("serial", [](Position&, Sphere&) {}, {.serial = true});
  sim.add_system("lookup", [last](Lookup<Position> positions) { positions[last].x += 1; });
  const SnapshotRef first = sim.publish();
  sim.step();
  const SnapshotRef next = sim.publish();
  for (std::size_t chunk = 0; chunk < 3; ++chunk) {
    const Column<Position> positions = next->batches()[0].column<Position>(chunk);
    EXPECT_EQ(positions.from_version, first->batches()[0].column<Position>(chunk).to_version);
    EXPECT_EQ(positions.to_version == positions.from_version, chunk != 2);
    EXPECT_EQ(next->batches()[0].column<Sphere>(chunk).to_version,
              first->batches()[0].column<Sphere>(chunk).to_version);
  }
}

TEST(Components, GoToGlmAsTheVectorsThatTheyAre) {
  const Position a(1, -5, 3);
  Position b(2, -6, 1);
  EXPECT_EQ(glm::min(a, b), glm::vec3(1, -6, 1));
  EXPECT_EQ(glm::max(a, glm::vec3(2)), glm::vec3(2, 2, 3));
  EXPECT_EQ(glm::clamp(Scale(9), Scale(1), Scale(2)), glm::vec3(2));
  EXPECT_EQ(glm::abs(a), glm::vec3(1, 5, 3));
  EXPECT_EQ(glm::mix(a, b, 0.5F), glm::vec3(1.5, -5.5, 2));
  EXPECT_EQ(glm::distance(a, b), glm::distance(a, glm::vec3(b)));
  EXPECT_EQ(glm::dot(Rotation{}, Rotation{}) + glm::length(Position(3, 4)), 6);
  b += {1, 1, 1};
  b *= a;
  EXPECT_EQ(b, glm::vec3(3, 25, 6));
}

}  // namespace
}  // namespace tw::test
