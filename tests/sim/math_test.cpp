// Checks the error bounds that math.hpp states, against the C library in double precision.
#include <glm/gtc/quaternion.hpp>

#include "sim/fixtures.hpp"

namespace tw::test {
namespace {

constexpr float inf = detail::infinity;

/// The worst `error(x)` over some million floats from `-limit` to `limit`, of all magnitudes and evenly spread.
double worst(float limit, const auto& error) {
  double most = 0;
  const auto consider = [&](float x) { most = std::isnan(error(x)) ? inf : std::max({most, error(x), error(-x)}); };
  for (std::uint32_t bits = 1; bits < detail::bits(limit); bits += 9973) consider(detail::from_bits(bits));
  Random random;
  for (int i = 0; i < 100'000; ++i) consider(random.between(0, limit));
  return most;
}

double ulps(float value, double exact) {
  const auto nearest = static_cast<float>(exact);
  if (value == nearest) return 0;
  return std::abs(value - exact) / (std::nextafter(std::abs(nearest), inf) - std::abs(nearest));
}

TEST(Math, SinAndCos) {
  EXPECT_LT(worst(50'000, [](float x) { return std::abs(tw::sin(x) - std::sin(double{x})); }), 1.2e-7);
  EXPECT_LT(worst(50'000, [](float x) { return std::abs(tw::cos(x) - std::cos(double{x})); }), 1.2e-7);
  EXPECT_TRUE(std::isnan(tw::sin(inf)));
}

TEST(Math, WrapAngle) {
  const auto excess = [](float x) {
    const double error = std::abs(std::remainder(wrap_angle(x) - double{x}, 2 * std::numbers::pi));
    return std::max(error - 3e-11 * std::abs(x), std::abs(wrap_angle(x)) - pi - 1e-7 * std::abs(x));
  };
  EXPECT_LT(worst(100'000, excess), 3e-7);
}

TEST(Math, Atan2) {
  for (const float x : {1.0F, -1.0F, 1e-30F, -7e20F}) {
    EXPECT_LT(worst(1e30F, [x](float y) { return std::abs(tw::atan2(y, x) - std::atan2(double{y}, double{x})); }),
              4e-7);
  }
  for (const float y : {0.0F, -0.0F, 1.0F, inf, -inf}) {
    for (const float x : {0.0F, -0.0F, -1.0F, inf, -inf})
      EXPECT_NEAR(tw::atan2(y, x), std::atan2(y, x), 4e-7) << y << ' ' << x;
  }
  EXPECT_TRUE(std::isnan(tw::atan2(std::nanf(""), 1)));
  EXPECT_TRUE(std::isnan(tw::atan2(1, std::nanf(""))));
}

TEST(Math, Exp) {
  EXPECT_LT(worst(110, [](float x) { return ulps(tw::exp(x), std::exp(double{x})); }), 2);
  EXPECT_EQ(tw::exp(inf), inf);
  EXPECT_EQ(tw::exp(-inf), 0);
  EXPECT_TRUE(std::isnan(tw::exp(std::nanf(""))));
}

TEST(Math, Log) {
  const auto error = [](float x) { return ulps(tw::log(std::abs(x)), std::log(std::abs(double{x}))); };
  EXPECT_LT(std::max(worst(3e38F, error), worst(2, error)), 3);
  EXPECT_EQ(tw::log(0), -inf);
  EXPECT_EQ(tw::log(inf), inf);
  EXPECT_TRUE(std::isnan(tw::log(-1)));
}

TEST(Math, FacingPointsMinusZAlongTheDirection) {
  Random random;
  for (int i = 0; i < 1000; ++i) {
    const glm::vec3 direction = i == 0 ? glm::vec3(0, 1, 0) : random.direction();
    EXPECT_THAT(facing(direction * 3.0F) * glm::vec3(0, 0, -1), is_near(direction.x, direction.y, direction.z));
  }
  EXPECT_EQ(facing({0, 0, 0}), Rotation{});
}

TEST(Math, ThePlaneAndGlmsFunctionsOfPositions) {
  EXPECT_THAT(rotation_2d(pi / 6) * glm::vec3(2, 0, 0), is_near(1.732, 1, 0));
  EXPECT_THAT(direction_2d(pi / 6), is_near(0.866, 0.5, 0));
  EXPECT_EQ(glm::distance(Position{1, 1}, Position{4, 5}), 5);
  EXPECT_THAT(glm::mix(Position{}, Position{4, 8}, 0.25F), is_near(1, 2, 0));
}

TEST(Random, IsSplitMix64AndEven) {
  EXPECT_EQ(Random(0).bits(), 0xE220'A839'7B1D'CDAF);  // The generator's published first value from a state of 0.
  Random random(7);
  std::array<int, 10> whole{};
  std::array<int, 10> real{};
  for (int i = 0; i < 100'000; ++i) {
    ++whole.at(random.below(10));
    ++real.at(static_cast<std::size_t>(random.unit() * 10));
  }
  for (const auto& counts : {whole, real})
    EXPECT_THAT(counts, testing::Each(testing::AllOf(testing::Gt(9600), testing::Lt(10'400))));
}

TEST(Math, FacesWithAnUpAndTurnsTowardsARotation) {
  Random random;
  for (int i = 0; i < 500; ++i) {
    const glm::vec3 ahead = random.direction();
    const glm::vec3 up = random.direction();
    const glm::quat from = facing(5.0F * ahead, 3.0F * up);
    EXPECT_LT(glm::distance(from * glm::vec3(0, 0, -1), ahead), 1e-5F);
    EXPECT_NEAR(glm::dot(from * glm::vec3(0, 1, 0), up), glm::length(glm::cross(ahead, up)), 1e-5F);
    EXPECT_LT(angle_between(facing(ahead, (i % 2 == 0 ? 3.0F : -3.0F) * ahead), facing(ahead)), 1e-5F);

    const float angle = random.between(0.01F, 3.1F);
    const glm::vec3 axis = random.direction();
    const glm::quat to = from * glm::quat(rotation_about(axis, angle)) * (i % 2 == 0 ? 1.0F : -1.0F);
    EXPECT_NEAR(angle_between(from, to), angle, 1e-5F);
    const glm::quat third = from * glm::quat(rotation_about(axis, angle / 3));
    EXPECT_LT(angle_between(turn_towards(from, to, angle / 3), third), 1e-4F);
    EXPECT_EQ(glm::quat(turn_towards(from, to, 4)), to);
    EXPECT_LT(angle_between(turn_towards(from, from, -1), from), 1e-5F);
  }
  EXPECT_EQ(glm::quat(facing({0, 0, -1}, {0, 0, 0})), glm::quat(Rotation{}));
}

}  // namespace
}  // namespace tw::test
