// Math for simulation code. The C library picks its routines by processor, and a call to one stops a loop from being
// vectorised. These are inline and branch-free, and use only operations that IEEE 754 defines to the bit, so they give
// the same result everywhere. So do `std::sqrt`, `std::abs`, `std::floor` and GLM's vector arithmetic.
//
// Any thread may call them. An ulp is the gap between neighbouring floats at the exact result.
#pragma once

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdint>
#include <glm/common.hpp>
#include <glm/ext/quaternion_common.hpp>
#include <glm/geometric.hpp>
#include <limits>
#include <numbers>

#include <tickwork/runtime/components.hpp>
#include <tickwork/runtime/detail/compiler.hpp>
#include <tickwork/sim/detail/glm_overloads.hpp>

namespace tw {

inline constexpr float pi = std::numbers::pi_v<float>;

namespace detail {

inline constexpr std::uint32_t sign_bit = 0x8000'0000;
inline constexpr float infinity = std::numeric_limits<float>::infinity();

/// Adding this to a float below 2^22 rounds it to a whole number, which then stands in the low bits of the sum.
inline constexpr float rounding_shift = 0x1.8p23F;

// ln 2 in two parts, the first so short that multiplying it by an exponent is exact.
inline constexpr float ln2_high = 0.693115234375F;
inline constexpr float ln2_low = 3.19461849e-5F;

TICKWORK_GLUE constexpr std::uint32_t bits(float value) { return __builtin_bit_cast(std::uint32_t, value); }
TICKWORK_GLUE constexpr float from_bits(std::uint32_t value) { return __builtin_bit_cast(float, value); }

/// `condition ? a : b`, in a form that no compiler turns into a branch.
TICKWORK_GLUE constexpr float pick(bool condition, float a, float b) {
  const std::uint32_t mask = 0U - static_cast<std::uint32_t>(condition);
  return from_bits((bits(a) & mask) | (bits(b) & ~mask));
}

/// c0 + c1 x + c2 x^2 + ... The coefficients in this file interpolate at Chebyshev nodes.
template <class... Rest>
TICKWORK_GLUE constexpr float polynomial([[maybe_unused]] float x, float c0, Rest... rest) {
  if constexpr (sizeof...(rest) == 0) {
    return c0;
  } else {
    return c0 + x * polynomial(x, rest...);
  }
}

}  // namespace detail

/// `angle` less the nearest whole number of turns: from -pi to pi, give or take 1e-7 of `angle`. Wrap an angle that
/// keeps growing, or it loses precision. Within 3e-7 plus 3e-11 of `angle`, up to 100,000 radians.
TICKWORK_LEAF constexpr float wrap_angle(float angle) {
  const float turns = (angle * (0.5F / pi) + detail::rounding_shift) - detail::rounding_shift;
  return (angle - turns * 6.28125F) - turns * 0.00193530718F;
}

struct SinCos {
  float sin;
  float cos;
};

/// Both at once, for the price of one. Each is within 1.2e-7 of the truth up to 50,000 radians either way. Far beyond
/// that they are repeatable, but meaningless.
TICKWORK_LEAF constexpr SinCos sincos(float angle) {
  using namespace detail;
  const float shifted = angle * (2 / pi) + rounding_shift;
  const std::uint32_t quadrant = bits(shifted);
  const float k = shifted - rounding_shift;
  // pi/2 in three parts, the first two so short that their products with k are exact.
  const float r = ((angle - k * 1.5703125F) - k * 4.84466552734375e-4F) + k * 6.39757838e-7F;
  const float z = r * r;
  const float odd = r + r * z * polynomial(z, -0.166666646F, 0.0083327423F, -0.000195866053F);
  const float even = polynomial(z, 1, -0.5F, 0.0416666504F, -0.00138875759F, 2.44620745e-5F);
  const std::uint32_t swap = (bits(odd) ^ bits(even)) & (0U - (quadrant & 1));
  return {from_bits(bits(odd) ^ swap ^ ((quadrant << 30) & sign_bit)),
          from_bits(bits(even) ^ swap ^ (((quadrant + 1) << 30) & sign_bit))};
}

TICKWORK_GLUE constexpr float sin(float angle) { return sincos(angle).sin; }
TICKWORK_GLUE constexpr float cos(float angle) { return sincos(angle).cos; }

/// The angle of the point (x, y), from -pi to pi, within 4e-7. Zeros, infinities and NaN go as in `std::atan2`.
TICKWORK_LEAF constexpr float atan2(float y, float x) {
  using namespace detail;
  const float across = from_bits(bits(x) & ~sign_bit);
  const float up = from_bits(bits(y) & ~sign_bit);
  const bool steep = up > across;
  const float ratio = pick(steep, across, up) / pick(steep, up, across);
  const float t = pick(up == across, pick(up == 0, 0, 1), ratio);  // Neither 0/0 nor inf/inf.
  const float z = t * t;
  float angle = t + t * z *
                        polynomial(z, -0.333333317F, 0.199997393F, -0.142785687F, 0.110337641F, -0.0865688043F,
                                   0.0625016944F, -0.035871539F, 0.0135077714F, -0.00238699731F);
  angle = pick(steep, pi / 2 - angle, angle);
  angle = pick((bits(x) & sign_bit) != 0, pi - angle, angle);
  return from_bits(bits(angle) | (bits(y) & sign_bit));
}

/// e to the power of `x`, within 2 ulps. It overflows to infinity and underflows gradually to 0.
TICKWORK_LEAF constexpr float exp(float x) {
  using namespace detail;
  const float bounded = pick(x > 89, 89, pick(x < -104, -104, x));
  const float shifted = bounded * std::numbers::log2e_v<float> + rounding_shift;
  const float k = shifted - rounding_shift;
  const float r = (bounded - k * ln2_high) - k * ln2_low;
  const float near_one =
      1 + (r + r * r * polynomial(r, 0.5F, 0.166665766F, 0.0416665541F, 0.00836324667F, 0.00139262681F));
  // 2^k may be out of range where the result is not, so it is applied in halves.
  const std::uint32_t exponents = bits(shifted) - bits(rounding_shift) + 2 * 127;
  const std::uint32_t half = exponents / 2;
  return near_one * from_bits((half & 0xFF) << 23) * from_bits(((exponents - half) & 0xFF) << 23);
}

/// The natural logarithm, within 3 ulps. It is minus infinity at 0, and NaN below.
TICKWORK_LEAF constexpr float log(float x) {
  using namespace detail;
  const bool subnormal = x < std::numeric_limits<float>::min();
  // Split x into 2^e m, with m between the square roots of 1/2 and of 2.
  constexpr std::uint32_t root_half = bits(0.70710678F);
  const std::uint32_t offset = bits(pick(subnormal, x * 0x1p23F, x)) - root_half;
  const float e = static_cast<float>(static_cast<std::int32_t>(offset) >> 23) - pick(subnormal, 23, 0);
  const float m = from_bits((offset & 0x7F'FFFF) + root_half);
  const float s = (m - 1) / (m + 1);
  const float z = s * s;
  const float value =
      e * ln2_high + (2 * s + (s * z * polynomial(z, 0.666666852F, 0.399887318F, 0.295821589F) + e * ln2_low));
  return pick(x > 0, pick(x == infinity, x, value), pick(x == 0, -infinity, std::numeric_limits<float>::quiet_NaN()));
}

/// A turn by `angle` about the unit vector `axis`, anticlockwise as seen from its tip.
inline Rotation rotation_about(const glm::vec3& axis, float angle) {
  const auto [sine, cosine] = sincos(angle / 2);
  return glm::quat(cosine, axis.x * sine, axis.y * sine, axis.z * sine);
}

/// In 2D: a turn by `angle`, from x towards y, and the way that x then points.
inline Rotation rotation_2d(float angle) { return rotation_about({0, 0, 1}, angle); }

GLM_CONSTEXPR inline glm::vec3 direction_2d(float angle) {
  const auto [sine, cosine] = sincos(angle);
  return {cosine, sine, 0};
}

/// The rotation that points an object's -z along `direction`, which need not be a unit vector, with no roll.
TICKWORK_LEAF inline Rotation facing(const glm::vec3& direction) {
  const float level = std::sqrt(direction.x * direction.x + direction.z * direction.z);
  const SinCos yaw = sincos(atan2(0 - direction.x, 0 - direction.z) / 2);
  const SinCos pitch = sincos(atan2(direction.y, level) / 2);
  return glm::quat(yaw.cos * pitch.cos, yaw.cos * pitch.sin, yaw.sin * pitch.cos, -yaw.sin * pitch.sin);
}

/// As `facing(direction)`, but rolled so that the object's y is as near to `up` as it can be, as on a slope. If `up`
/// is zero or along `direction`, there is no roll.
inline Rotation facing(const glm::vec3& direction, const glm::vec3& up) {
  const Rotation level = facing(direction);
  const glm::vec3 own_up = glm::conjugate(glm::quat(level)) * up;
  const bool is_along = std::abs(own_up.x) + std::abs(own_up.y) <= 1e-5F * std::abs(own_up.z);
  const float roll = is_along ? 0 : atan2(0 - own_up.x, own_up.y + 0);
  return glm::quat(level) * glm::quat(rotation_about({0, 0, 1}, roll));
}

/// The angle of the shortest turn from one rotation to another, from 0 to pi.
inline float angle_between(const glm::quat& from, const glm::quat& to) {
  const glm::quat turn = glm::conjugate(from) * to;
  return 2 * atan2(glm::length(glm::vec3(turn.x, turn.y, turn.z)), std::abs(turn.w));
}

/// `from`, turned the shortest way towards `to` by at most `max_angle`. It takes the place of
/// `glm::slerp(from, to, t)`, with `t * angle_between(from, to)` for the angle. Both must be unit quaternions.
inline Rotation turn_towards(const glm::quat& from, const glm::quat& to, float max_angle) {
  const float angle = std::max(max_angle, 0.0F);
  if (angle_between(from, to) <= angle) return to;
  const glm::quat turn = glm::conjugate(from) * to;
  const glm::vec3 axis = glm::normalize(glm::vec3(turn.x, turn.y, turn.z) * std::copysign(1.0F, turn.w));
  return glm::normalize(from * glm::quat(rotation_about(axis, angle)));
}

}  // namespace tw
