#include <glm/gtc/quaternion.hpp>

#ifdef __x86_64__
#include <immintrin.h>
#endif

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

std::uint64_t hash_of_all_math(Simd simd) {
  Simulation sim({.threads = 1, .simd = simd});
  Random random;
  for (int i = 0; i < 2077; ++i)
    sim.spawn(Sample{random.between(-9, 9)}, Phasor{random.unit(), 0.5F}, Rotation{}, Position{});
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

TEST(Simd, EveryInstructionSetGivesTheSameBits) {
  for (const Simd simd : {Simd::avx2, Simd::avx512}) {
    if (is_supported(simd)) {
      EXPECT_EQ(hash_of_all_math(simd), hash_of_all_math(Simd::baseline)) << to_string(simd);
    } else {
      EXPECT_THAT([&] { Simulation({.simd = simd}); }, fails_with(std::string(to_string(simd))));
    }
  }
}

#ifdef __x86_64__
[[gnu::target("avx512f"), gnu::noinline]] void fused_sum(__m512& sum) { sum = _mm512_fmaddsub_ps(sum, sum, sum); }
[[gnu::target("avx512f"), gnu::noinline]] void plain_sum(__m512& sum) { sum = sum * sum + sum; }

TEST(Simd, OnlyLoopsWithFusedArithmeticAreKeptFromAvx512) {
  EXPECT_FALSE(detail::is_free_of_fused_arithmetic(reinterpret_cast<void*>(&fused_sum)));
  EXPECT_TRUE(detail::is_free_of_fused_arithmetic(reinterpret_cast<void*>(&plain_sum)));
}
#endif

// Recorded from an earlier build: any compiler, optimiser or processor that departs from it breaks users' replays.
TEST(Simd, AndSoDoesEveryBuild) { EXPECT_EQ(hash_of_all_math(Simd::automatic), 14766869317388894760U); }

}  // namespace
}  // namespace tw::test
