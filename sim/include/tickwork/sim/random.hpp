#pragma once

#include <algorithm>
#include <cstdint>

#include <tickwork/sim/math.hpp>

namespace tw {

namespace detail {

/// The finaliser of SplitMix64: a bijection in which every bit affects every other.
TICKWORK_LEAF constexpr std::uint64_t mix(std::uint64_t value) {
  value = (value ^ (value >> 30)) * 0xBF58'476D'1CE4'E5B9;
  value = (value ^ (value >> 27)) * 0x94D0'49BB'1331'11EB;
  return value ^ (value >> 31);
}

}  // namespace detail

/// Seeded random numbers that are the same on every platform. It is eight plain bytes, so it can be a component or part
/// of a resource; inside a system, `Tick::random` is simpler. Use it from one thread at a time.
///
/// Compilers evaluate a call's arguments in different orders, so never draw in two arguments of one call.
/// Inside braces the order is fixed.
class Random {
 public:
  constexpr Random() : Random(1) {}
  constexpr explicit Random(std::uint64_t seed) : state_(detail::mix(seed)) {}

  TICKWORK_GLUE constexpr std::uint64_t bits() { return detail::mix(state_ += 0x9E37'79B9'7F4A'7C15); }

  /// A number from 0 up to, but not including, 1.
  TICKWORK_GLUE constexpr float unit() {
    return static_cast<float>(static_cast<std::int32_t>(bits() >> 40)) * 0x1p-24F;
  }

  /// A number from `low` to `high`.
  constexpr float between(float low, float high) { return low + (high - low) * unit(); }

  /// A whole number from 0 up to, but not including, `count`.
  constexpr std::uint32_t below(std::uint32_t count) {
    return static_cast<std::uint32_t>((bits() >> 32) * count >> 32);
  }

  /// True with this probability.
  constexpr bool chance(float probability) { return unit() < probability; }

  /// A unit vector, with every direction as likely as any other.
  glm::vec3 direction() {
    const float y = between(-1, 1);
    const auto [sine, cosine] = sincos(between(-pi, pi));
    const float ring = std::sqrt(1 - y * y);
    return {ring * sine, y, ring * cosine};
  }

  /// A unit vector in the plane of x and y, with every direction as likely as any other.
  glm::vec3 direction_2d() { return tw::direction_2d(between(-pi, pi)); }

  /// A bright colour of any hue.
  Color color() {
    const float hue = between(0, 6);
    const float saturation = between(0.45F, 0.9F);
    const auto channel = [&](float opposite_hue) {
      const float apart = std::abs(hue - opposite_hue);
      const float fade = std::clamp(2 - std::min(apart, 6 - apart), 0.0F, 1.0F);
      return static_cast<std::uint8_t>(255 * (1 - saturation * fade));
    };
    return {channel(3), channel(5), channel(1)};
  }

  void describe_fields(Fields& field) const;

 private:
  std::uint64_t state_;
};

}  // namespace tw
