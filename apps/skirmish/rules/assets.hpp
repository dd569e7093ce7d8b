// The names by which the rules ask for models and sounds. The display makes them, so a server needs none.
#pragma once

#include "skirmish/rules/army.hpp"

namespace skirmish {

namespace meshes {

constexpr tw::Mesh soldier(Side side, Kind kind) {
  return tw::Mesh::model(static_cast<std::uint32_t>(index(side) * kinds.size() + index(kind)));
}
inline constexpr tw::Mesh banner = tw::Mesh::model(6);
inline constexpr tw::Mesh arrow = tw::Mesh::model(7);
inline constexpr tw::Mesh beacon = tw::Mesh::model(8);
inline constexpr tw::Mesh tree = tw::Mesh::model(9);
inline constexpr tw::Mesh puff = tw::Mesh::model(10);

/// The ground is cut into tiles, so that those out of view are not drawn.
inline constexpr int columns_per_tile = 20;
constexpr tw::Mesh ground(int first_column) { return tw::Mesh::model(16 + first_column / columns_per_tile); }

}  // namespace meshes

inline constexpr tw::Layer ground_layer{.order = -1};

inline constexpr tw::Duration attack_clip_length = 600ms;

enum class Sample : std::uint32_t { clash, bowshot, fall, horn };

/// Grey for neither side.
inline tw::Color color_of(std::optional<Side> side) {
  if (!side) return {205, 205, 195};
  return side == Side::red ? tw::Color{225, 50, 40} : tw::Color{50, 115, 245};
}

}  // namespace skirmish
