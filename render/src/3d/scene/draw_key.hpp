// How an object is to be drawn.
#pragma once

#include <compare>

#include <tickwork/runtime/components_3d.hpp>

namespace tw::detail {

/// What a view is drawn for.
enum class RenderPass : std::uint8_t { color, pick, shadow_map };

/// The widest point sprite, in pixels, on a driver that has this many.
inline constexpr int max_sprite_size = 64;

/// A point is dropped whole when its centre leaves the viewport. So objects are drawn through a viewport that is this
/// many pixels larger on every side, and the scissor trims it.
inline constexpr int guard_band = max_sprite_size / 2 + 8;

/// Objects with one key are drawn together. Keys compare in the order in which they are drawn.
struct DrawKey {
  enum class Phase : std::uint8_t {
    meshes,
    dots,
    balls,  ///< Drawn before the dots, and listed after them, as this phase and the next are sorted by depth.
    transparent,
  };
  enum class Shape : std::uint8_t { mesh, dot, sprite, quad };

  Phase phase = Phase::meshes;
  Shape shape = Shape::mesh;
  std::uint32_t mesh = 0;
  bool mirrored = false;  ///< Its triangles wind the other way.
  bool skinned = false;
  bool all_blended = false;  ///< Whether the object's own material makes every part transparent.
  std::uint8_t level = 0;
  std::uint64_t hidden = 0;  ///< A hash of its `HiddenParts`, or 0 for none.

  bool is_sorted() const { return phase >= Phase::balls; }
  std::strong_ordering operator<=>(const DrawKey&) const = default;
};

/// An entry of a draw list holds an object's number in its low bits, and its style from this bit up.
inline constexpr int style_shift = 28;

/// Returns the style bits that style.glsl reads.
inline std::uint32_t style_of(const Material& material) {
  return (material.unlit ? 1U : 0U) | (material.blending == Blending::alpha ? 2U : 0U) |
         (material.blending == Blending::additive ? 4U : 0U);
}

inline std::uint32_t object_of(std::uint32_t entry) { return entry & ((1U << style_shift) - 1); }

}  // namespace tw::detail
