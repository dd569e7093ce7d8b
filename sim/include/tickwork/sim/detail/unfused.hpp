// Keeps GCC 12.1 and 12.2 from fusing multiplications and additions, which they do in spite of -ffp-contract=off
// wherever the instruction set allows: under AVX-512, and in an app that is built with FMA flags or for
// Armv8.3.
//
// Their vectoriser fuses when it packs neighbouring fields into one vector and finds a difference of products beside a
// sum, as in a rotation in the plane. No flag stops just that. So where they could fuse, the vectoriser is turned off,
// and turned on again only for a loop in which each lane is an entity and no two fields can be packed.
//
// With any other compiler, only `fuses_arithmetic` is used.
#pragma once

#include <array>

#include <tickwork/runtime/detail/compiler.hpp>

namespace tw::detail {

/// Whether code in the calling file is fused, for whatever reason. Each file has its own, built with its flags.
[[maybe_unused]] static bool fuses_arithmetic() {
#ifdef TICKWORK_HAS_FMA
  using Points = std::array<std::array<double, 2>, 8>;
  void (*volatile rotate)(Points&, double, double) = [](Points& points, double cos, double sin) {
    for (auto& point : points) point = {point[0] * cos - point[1] * sin, point[0] * sin + point[1] * cos};
  };
  Points points;
  points.fill({0.1, 0.1});
  rotate(points, 0.7, 0.7);
  return points[0][0] != 0;  // Two equal products cancel only if both are rounded.
#else
  return false;
#endif
}

}  // namespace tw::detail
