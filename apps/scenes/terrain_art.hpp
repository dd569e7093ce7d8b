// The pictures of the terrain scene, all computed. The simulation knows only their names and sizes.
#pragma once

#include <vector>

#include <tickwork/runtime/components_2d.hpp>

namespace scenes::art {

// A viewer assigns these ids if the pictures of `paint` are the first atlases that it is given.
inline constexpr tw::Atlas sky{1};  ///< One column of pixels, as tall as the field.
inline constexpr tw::Atlas sun{2};
inline constexpr tw::Atlas clouds{3};  ///< `cloud_kinds` frames.
inline constexpr tw::Atlas hills{4};   ///< Three ranges, the farthest first. Each joins up with itself.
inline constexpr tw::Atlas soil{5};    ///< Tiles: `soil_columns` across, and as many down as the ground has.
inline constexpr tw::Atlas grass{6};   ///< One tile.
inline constexpr tw::Atlas walker{7};  ///< A frame for each `Stance`, facing right, and pale enough to tint.
inline constexpr tw::Atlas shell{8};   ///< Points along x.

inline constexpr tw::Color zenith{38, 62, 128};
inline constexpr std::uint32_t cloud_kinds = 4;
inline constexpr glm::ivec2 hill_size{1024, 384};
inline constexpr int soil_columns = 4;
inline constexpr int soil_rows = 7;
inline constexpr glm::ivec2 walker_size{28, 28};

/// The walker's frames. The first `strides` are those of a walk.
inline constexpr std::uint32_t strides = 4;
enum Stance : std::uint32_t { aiming = strides, tumbling, floating, stances };

struct Picture {
  glm::ivec2 size;
  glm::ivec2 frame_size;
  bool smooth = false;
  std::vector<tw::Color> pixels{};
};

/// In the order of their ids.
std::vector<Picture> paint();

}  // namespace scenes::art
