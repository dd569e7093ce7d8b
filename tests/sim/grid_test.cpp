#include <rapidcheck/gtest.h>

#include "sim/fixtures.hpp"

namespace tw::test {
namespace {

using Points = std::vector<glm::vec3>;
using HealthGrid = Grid<Health>;

/// A grid of `points`, in which each item's health is its index.
struct Indexed {
  Indexed(const Points& points, float cell_size, int threads)
      : sim(on_threads(threads)), grid(sim.add_resource(HealthGrid(cell_size))) {
    int index = 0;
    for (const glm::vec3& point : points) sim.spawn(Position(point), Health{index++}, Armour{});
    sim.add_system("index", HealthGrid::rebuild);
    sim.step();
  }

  std::vector<std::pair<int, int>> pairs(float distance) {
    std::vector<std::pair<int, int>> found;
    grid.pairs(sim.jobs(), distance,
               [&](const auto& a, const auto& b) { found.emplace_back(std::minmax(a.data.points, b.data.points)); });
    return found;
  }

  Simulation sim;
  HealthGrid& grid;
};

bool is_within(const glm::vec3& a, const glm::vec3& b, float radius) {
  return glm::dot(a - b, a - b) <= radius * radius;
}

/// Clusters that may be flat or very far apart, with some points on cell borders and some that are NaN or infinite.
Points awkward_points(Random& random, std::uint32_t count) {
  const std::array centres{glm::vec3(0), glm::vec3(-1e6F, 5, 0), glm::vec3(3e20F), glm::vec3(64, 64, -64)};
  const std::array strays{std::nanf(""), detail::infinity, -detail::infinity};
  const std::uint32_t clusters = 1 + random.below(4);
  const glm::vec3 spread{random.between(0, 40), random.chance(0.3F) ? 0 : 20, random.between(0, 40)};
  Points points(count);
  for (glm::vec3& point : points) {
    point = centres[random.below(clusters)];
    point += spread * glm::vec3{random.between(-1, 1), random.between(-1, 1), random.between(-1, 1)};
    if (random.chance(0.3F)) point = glm::floor(point);
    if (random.chance(0.02F)) point.y = strays[random.below(3)];
  }
  return points;
}

RC_GTEST_PROP(Grid, AgreesWithBruteForce, (std::uint64_t seed)) {
  Random random(seed);
  const Points points = awkward_points(random, random.below(120));
  const float radius = *rc::gen::element(0.0F, 1.0F, 4.0F, 9.5F, 1e7F);
  Indexed indexed(points, *rc::gen::element(0.01F, 1.0F, 4.0F, 50.0F), 1);

  std::vector<std::pair<int, int>> expected_pairs;
  for (int i = 0; i < std::ssize(points); ++i) {
    std::vector<int> expected;
    std::vector<int> found;
    for (int j = 0; j < std::ssize(points); ++j) {
      if (!is_within(points[j], points[i], radius)) continue;
      expected.push_back(j);
      if (i < j) expected_pairs.emplace_back(i, j);
    }
    indexed.grid.within(points[i], radius, [&](const auto& item) { found.push_back(item.data.points); });
    std::ranges::sort(found);
    RC_ASSERT(found == expected);
  }
  auto pairs = indexed.pairs(radius);
  std::ranges::sort(pairs);
  RC_ASSERT(pairs == expected_pairs);
}

TEST(Grid, ALargeOneIsRightAndInOneOrderOnAnyThreadCount) {
  Random random(3);
  Points points(6000);
  for (glm::vec3& point : points) point = {random.between(-60, 60), random.between(-60, 60), random.between(-60, 60)};
  Indexed indexed(points, 5, 8);
  EXPECT_EQ(indexed.pairs(5), Indexed(points, 5, 1).pairs(5));

  indexed.sim.add_system("count", [](Res<const HealthGrid> grid, Lookup<Armour> counts) {
    grid->update_each(counts, [&](const auto& self, Armour& count) {
      grid->within(self.position, 9, [&](auto&) { ++count.points; });
    });
  });
  indexed.sim.step();
  indexed.sim.each([&](const Position& position, const Health& index, const Armour& count) {
    if (index.points % 60 != 0) return;
    EXPECT_EQ(count.points,
              std::ranges::count_if(points, [&](const glm::vec3& other) { return is_within(other, position, 9); }));
  });
}

TEST(Grid, AThousandObjectsAtOnePoint) {
  EXPECT_EQ(Indexed(Points(1000, {1, 2, 3}), 1, 2).pairs(0).size(), 1000 * 999 / 2);
}

TEST(Grid, RefusesABadCellSizeAndAReaderThatComesTooEarly) {
  EXPECT_THAT([] { HealthGrid(0); }, fails_with("size 0"));
  Simulation sim;
  sim.add_resource(HealthGrid(1));
  sim.add_system("early", [](Res<const HealthGrid>) {});
  sim.add_system("index", HealthGrid::rebuild);
  EXPECT_THAT([&] { sim.step(); }, fails_with("'early'", "before it is rebuilt"));
}

/// Rows of 256 points, whose evenly spaced samples all lie in one column, so that the box is far too narrow.
Points aliasing_lattice() {
  Points points;
  for (int row = 0; row < 64; ++row) {
    for (int column = 0; column < 256; ++column) points.emplace_back(column - 100, row - 20, column % 2);
  }
  return points;
}

/// A hash of what queries of many sizes find, in the order in which they find it.
std::uint64_t digest_of_queries(const HealthGrid& grid) {
  Random random(1);
  std::uint64_t digest = 0;
  for (int query = 0; query < 300; ++query) {
    const glm::vec3 centre{random.between(-110, 170), random.between(-30, 50), random.between(-1, 2)};
    const float radius = query % 100 == 0 ? 200 : random.between(-1, 9);
    grid.within(centre, radius, [&](const HealthGrid::Item& item) { digest = digest * 31 + item.data.points; });
  }
  return digest;
}

/// The figure is that of the first release, which had no hash. Recordings depend on the order.
TEST(Grid, FindsThePointsOfAnAliasingLatticeInTheReleasedOrder) {
  EXPECT_EQ(digest_of_queries(Indexed(aliasing_lattice(), 2, 1).grid), 0xDAAA'E7C4'2D94'5125);
  EXPECT_EQ(digest_of_queries(Indexed(aliasing_lattice(), 2, 3).grid), 0xDAAA'E7C4'2D94'5125);
}

TEST(Grid, FindsPointsThatLieAWholeBoxApartAmongStrays) {
  Points points{glm::vec3(std::nanf("")), glm::vec3(detail::infinity), glm::vec3(-3e20F)};
  for (int i = 0; i < 1200; ++i) points.emplace_back(i / 2 % 30 * 65'536, -(i / 60) * 65'536, i % 2);
  Indexed indexed(points, 1, 2);
  EXPECT_EQ(indexed.pairs(0.5F).size(), 0U);
  EXPECT_EQ(indexed.pairs(1).size(), 600U);
}

RC_GTEST_PROP(Grid, FindsTheNearestThatIsAcceptedAsBruteForceDoes, (std::uint64_t seed)) {
  Random random(seed);
  const Points points = awkward_points(random, random.below(120));
  const float radius = *rc::gen::element(-1.0F, 0.0F, 1.0F, 9.5F, 1e7F, detail::infinity);
  const Indexed indexed(points, *rc::gen::element(0.01F, 1.0F, 4.0F, 50.0F), 1);
  const int divisor = *rc::gen::element(1, 3, 50);

  for (const glm::vec3& centre : awkward_points(random, 20)) {
    const auto square = [&](int i) { return glm::dot(points[i] - centre, points[i] - centre); };
    int expected = -1;
    for (int i = 0; i < std::ssize(points); i += divisor) {
      if (radius >= 0 && is_within(points[i], centre, radius) && (expected < 0 || square(i) < square(expected)))
        expected = i;
    }
    if (!std::isfinite(centre.y)) continue;  // It has no distance from anything.
    const auto* found =
        indexed.grid.nearest(centre, radius, [&](const auto& item) { return item.data.points % divisor == 0; });
    RC_ASSERT((found ? found->data.points : -1) == expected);
    if (divisor == 1) RC_ASSERT(indexed.grid.nearest(centre, radius) == found);
  }
}

TEST(Grid, LooksNoFartherThanItMustForTheNearest) {
  Points line(1000);
  for (std::size_t i = 0; i < line.size(); ++i) line[i] = {i, 0, 0};
  const Indexed indexed(line, 2, 1);
  int asked = 0;
  const auto is_tenth = [&](const auto& item) { return ++asked, item.data.points % 10 == 0; };
  EXPECT_EQ(indexed.grid.nearest({504, 0, 0}, detail::infinity, is_tenth)->data.points, 500);
  EXPECT_LT(asked, 20);
  EXPECT_EQ(indexed.grid.nearest({504, 0, 0}, std::nanf("")), nullptr);
}

}  // namespace
}  // namespace tw::test
