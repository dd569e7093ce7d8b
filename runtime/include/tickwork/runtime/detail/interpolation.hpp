// Interpolation of each published value between two ticks, for all CPU code. Each function returns exactly `from` at an
// alpha of 0 and exactly `to` at 1. The shaders' counterpart is render/shaders/3d/interpolation.glsl.
#pragma once

#include <cmath>

#include <tickwork/runtime/components.hpp>

namespace tw::detail {

/// Interpolates numbers and vectors. A value that has not changed is returned exactly.
template <class T>
T blend_linear(const T& from, const T& to, float alpha) {
  if (alpha <= 0) return from;
  if (alpha >= 1) return to;
  return from + (to - from) * alpha;
}

/// An axis that changes sign snaps, so that a mirrored object never passes through flat.
inline glm::vec3 blend_scale(const glm::vec3& from, const glm::vec3& to, float alpha) {
  const auto axis = [alpha](float a, float b) { return a * b < 0 && alpha > 0 ? b : blend_linear(a, b, alpha); };
  return {axis(from.x, to.x), axis(from.y, to.y), axis(from.z, to.z)};
}

/// Interpolates along the shortest arc, by normalised linear interpolation.
glm::quat blend_rotation(const glm::quat& from, const glm::quat& to, float alpha);

/// Channel by channel, in sRGB.
inline Color blend_color(Color from, Color to, float alpha) {
  if (from == to) return to;
  const auto channel = [alpha](float a, float b) {
    return static_cast<std::uint8_t>(std::lrint(blend_linear(a, b, alpha)));
  };
  return {channel(from.r, to.r), channel(from.g, to.g), channel(from.b, to.b), channel(from.a, to.a)};
}

/// A switch between perspective and orthographic projection snaps.
inline Lens blend_lens(Lens from, Lens to, float alpha) {
  if ((from.orthographic_height > 0) != (to.orthographic_height > 0)) return to;
  return {blend_linear(from.field_of_view, to.field_of_view, alpha),
          blend_linear(from.orthographic_height, to.orthographic_height, alpha)};
}

}  // namespace tw::detail
