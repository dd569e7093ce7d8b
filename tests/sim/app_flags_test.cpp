// This file and simd_test.cpp are built with FMA flags and GLM_FORCE_INTRINSICS, as some apps are.

#ifdef __x86_64__
#include <immintrin.h>
#endif

#include "sim/fixtures.hpp"

namespace tw::test {
namespace {

#ifdef __x86_64__
TEST(AppFlags, AnAppMayUseFusedInstructionsOfItsOwn) {
  const volatile float two = 2;
  EXPECT_EQ(_mm_cvtss_f32(_mm_fmadd_ps(_mm_set1_ps(two), _mm_set1_ps(3), _mm_set1_ps(1))), 7);
}
#endif

/// Code that a system could call, and that Tickwork does not compile.
[[gnu::noinline]] void turn_all(std::span<glm::dvec2> points, double cos, double sin) {
  for (glm::dvec2& point : points) point = {point.x * cos - point.y * sin, point.x * sin + point.y * cos};
}

TEST(AppFlags, AnAppIsToldIfItsOwnCodeIsFused) {
  const volatile double opaque = 0.7;
  std::vector points(64, glm::dvec2(0.1));
  turn_all(points, opaque, opaque);

  std::vector<std::string> warnings;
  Simulation sim({.on_warning = [&](std::string_view text) { warnings.emplace_back(text); }});
  for (const char* name : {"a", "b"}) sim.add_system(name, [] {});
  EXPECT_EQ(warnings.size(), points[0].x == 0 ? 0 : 1);
  EXPECT_THAT(warnings, testing::Each(testing::HasSubstr("-fno-tree-vectorize")));
}

}  // namespace
}  // namespace tw::test
