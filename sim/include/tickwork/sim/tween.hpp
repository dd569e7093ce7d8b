// Moves a component from one value to another between two game times:
//
//   sim.add_system<tw::Tween<tw::Position>::apply>("slide");
//   sim.spawn(tw::Position{}, tw::Tween<tw::Position>{{0, 0, 0}, {9, 0, 0}, 1s, 3s, tw::Ease::out_bounce});
//
// A tween has no progress of its own to keep, so it pauses, scales and rewinds with the game. Any thread may call
// these functions.
#pragma once

#include <algorithm>

#include <tickwork/sim/math.hpp>
#include <tickwork/sim/parameters.hpp>
#include <tickwork/sim/tick.hpp>

namespace tw {

// clang-format off
/// How a tween gathers speed (`in`), loses it (`out`), or both. `back` and `elastic` overshoot.
enum class Ease : std::uint32_t {
  linear,
  in_quad,    out_quad,    in_out_quad,
  in_cubic,   out_cubic,   in_out_cubic,
  in_sine,    out_sine,    in_out_sine,
  in_expo,    out_expo,    in_out_expo,
  in_circ,    out_circ,    in_out_circ,
  in_back,    out_back,    in_out_back,
  in_elastic, out_elastic, in_out_elastic,
  in_bounce,  out_bounce,  in_out_bounce,
};
// clang-format on

/// How far along a tween is when `progress` of its time has passed. Exactly 0 up to 0, and exactly 1 from 1 on.
float ease(Ease curve, float progress);

/// Returns the value that is `share` of the way from `from` to `to`. To tween a type of your own that lacks `+`, `-`
/// and `*`, define a function of this name in the type's namespace.
template <class T>
T interpolate(const T& from, const T& to, float share) {
  return T(from + (to - from) * share);
}

inline Color interpolate(const Color& from, const Color& to, float share) {
  const auto channel = [share](float a, float b) {
    return static_cast<std::uint8_t>(std::clamp(std::floor(a + (b - a) * share + 0.5F), 0.0F, 255.0F));
  };
  return {channel(from.r, to.r), channel(from.g, to.g), channel(from.b, to.b), channel(from.a, to.a)};
}

/// Turns the shortest way, at a steady rate.
Rotation interpolate(const Rotation& from, const Rotation& to, float share);

/// A component that animates the T of its entity from `from` to `to`, between the game times `start` and `end`.
template <class T>
struct Tween {
  T from{};
  T to{};
  Duration start{};
  Duration end{};
  Ease curve = Ease::linear;

  /// Returns the value at a game time: exactly `from` until the start, and exactly `to` from the end on.
  T at(Duration time) const {
    if (time >= end) return to;
    if (time <= start) return from;
    return interpolate(from, to, ease(curve, static_cast<float>(to_seconds(time - start) / to_seconds(end - start))));
  }

  /// The system that sets each T from its entity's tween, for as long as the entity has one.
  static void apply(const Tick& tick, const Tween& tween, Out<T> value) { value = tween.at(tick.time); }
};

}  // namespace tw
