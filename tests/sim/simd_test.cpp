#include <glm/gtc/quaternion.hpp>

#include "sim/fixtures.hpp"

namespace tw::test {
namespace {

struct Sample {
  float x;
};
/// Complex multiplication is a pattern that compilers like to fuse.
struct Phasor {
  float re;
  float im;
};
struct Wide {
  double re;
  double im;
};
struct Cells {
  int x;
  int y;
};
struct Polygon {
  std::array<Wide, 20> corners;
};

std::uint64_t hash_of_all_math(Simd simd) {
  Simulation sim({.threads = 1, .simd = simd, .on_warning = [](std::string_view) {}});
  Random random;
  for (int i = 0; i < 2077; ++i) {
    const Phasor z{random.unit(), 0.5F};
    sim.spawn(Sample{random.between(-9, 9)}, z, Rotation{}, Position{});
  }
  sim.add_system("functions", [](const Tick& tick, Entity self, Sample& sample) {
    const auto [sin, cos] = sincos(sample.x * 3);
    sample.x = tw::atan2(sin, cos + 0.3F) + tw::log(tw::exp(sin) + 1) * std::sqrt(cos + 2) + tick.random(self).unit();
  });
  sim.add_system("complex", [](Phasor& z) { z = {z.re * 0.6F - z.im * 0.8F, z.im * 0.6F + z.re * 0.8F}; });
  sim.add_system("quaternions", [](const Sample& sample, Rotation& rotation, Position& position) {
    rotation = glm::normalize(rotation * rotation_about({0.6F, 0, 0.8F}, sample.x));
    position += rotation * glm::vec3(1, 2, 3);
  });
  sim.step(20);
  return sim.state_hash();
}

/// Rotations in the plane, in each kind of place that a compiler could fuse them.
std::uint64_t hash_of_rotations(Simd simd) {
  Simulation sim({.threads = 1, .simd = simd, .on_warning = [](std::string_view) {}});
  Random random;
  for (int i = 0; i < 77; ++i) {
    const float x = random.unit();
    sim.spawn(Phasor{x, 0.3F}, Wide{x, 0.3}, Position(x, 0.3F), Sample{x}, Cells{}, Polygon{});
  }
  static constexpr auto turn = [](auto& x, auto& y, auto sin) {
    const auto old_x = std::exchange(x, x * 0.6F - y * sin);
    y = old_x * sin + y * 0.6F;
  };
  sim.add_system("doubles", [](Wide& z) { turn(z.re, z.im, 0.8); });
  sim.add_system("built in", [](const Sample& sample, Position& position) { turn(position.x, position.y, sample.x); });
  sim.add_system("optional", [](Entity, Phasor* z) { turn(z->re, z->im, 0.8F); });
  sim.add_system("serial", [](Wide& z) { turn(z.re, z.im, 0.7); }, {.serial = true});
  sim.add_system("integers", [](const Phasor& z, Out<Cells> cells) {
    cells = {static_cast<int>(z.re * 6e8F - z.im * 8e8F), static_cast<int>(z.im * 6e8F + z.re * 8e8F)};
  });
  sim.add_system("inner loop", [](const Wide& z, Polygon& polygon) {
    polygon.corners[0] = z;
    for (Wide& corner : polygon.corners) turn(corner.re, corner.im, 0.8);
  });
  sim.add_system("scratch", [](Entity self, const Wide& z, Sample& sample) {
    std::array<Wide, 64> corners{};
    corners.fill(z);
    for (Wide& corner : corners) turn(corner.re, corner.im, 0.8);
    sample.x = static_cast<float>(std::bit_cast<std::uint64_t>(corners[self.index % 64].re) % 100) / 128;
  });
  sim.add_system("queries", [](Query<Wide> all) {
    all.each([](Wide& z) { turn(z.re, z.im, 0.8); });
    all.parallel_each([](Wide& z) { turn(z.re, z.im, 0.8); });
  });
  sim.step(20);
  return sim.state_hash();
}

class EachSimd : public testing::TestWithParam<Simd> {
 protected:
  void SetUp() override {
    if (is_supported(GetParam())) return;
    EXPECT_THAT([&] { Simulation({.simd = GetParam()}); }, fails_with(std::string(to_string(GetParam()))));
    GTEST_SKIP() << "this processor lacks " << to_string(GetParam());
  }
};

TEST_P(EachSimd, GivesTheSameBits) {
  EXPECT_EQ(hash_of_all_math(GetParam()), hash_of_all_math(Simd::baseline));
  EXPECT_EQ(hash_of_rotations(GetParam()), hash_of_rotations(Simd::baseline));
}

TEST_P(EachSimd, LetsAnExceptionOutOfItsLoop) {
  Simulation sim({.simd = GetParam()});
  spawn_numbered(sim, 100, Phasor{});
  sim.add_system("fragile", [](const Health& health, Phasor&) {
    if (health.points >= 50) throw Error("at " + std::to_string(health.points));
  });
  EXPECT_THAT([&] { sim.step(); }, fails_with("'fragile'", "at 50"));
}

INSTANTIATE_TEST_SUITE_P(Simd, EachSimd, testing::Values(Simd::avx2, Simd::avx512),
                         [](const auto& test) { return std::string(to_string(test.param)); });

// C++ leaves this cast undefined, so a sanitizer stops at it. AVX-512 alone has an instruction for it.
#ifndef TICKWORK_SANITIZED
TEST(Simd, TheCheckingModeNamesASystemThatDependsOnAvx512) {
  if (!is_supported(Simd::avx512)) GTEST_SKIP() << "this processor lacks avx512";
  for (const Simd simd : {Simd::baseline, Simd::avx512}) {
    Simulation sim({.simd = simd, .check_repeatability = true, .on_warning = [](std::string_view) {}});
    sim.spawn(Sample{-5.5F}, Cells{});
    sim.add_system("innocent", [](Sample& sample) { sample.x -= 1; });
    sim.add_system("cell", [](const Sample& sample, Cells& cells) {
      cells.x = static_cast<int>(static_cast<unsigned>(sample.x));
    });
    EXPECT_THAT([&] { sim.step(); }, fails_with("'cell' depends on the instruction set", "Cells", "avx512"));
  }
}
#endif

// Recorded from an earlier build: any compiler, optimiser or processor that departs from it breaks users' replays.
TEST(Simd, EveryBuildGivesTheSameBits) {
  EXPECT_EQ(hash_of_all_math(Simd::automatic), 14766869317388894760U);
  EXPECT_EQ(hash_of_rotations(Simd::automatic), 3332057521193989402U);
}

}  // namespace
}  // namespace tw::test
