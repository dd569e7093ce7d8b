// The still layers of the terrain scene: a backdrop, and an island of tiles whose masks are the ground.
#pragma once

#include <tickwork/sim.hpp>

#include "scenes/terrain_art.hpp"

namespace scenes {

/// What the camera first shows. The island reaches half as far again to either side.
inline constexpr glm::vec2 terrain_field{1024, 768};
inline constexpr float sea_level = 726;

/// The scene's layers, from the bottom up.
enum class Depth : std::int32_t {
  sky,
  sun,
  clouds,
  far_hills,
  middle_hills,
  near_hills,
  bedrock,
  soil,
  grass,
  smoke,
  actors,
  sea,
  fire,
  signs
};

constexpr tw::Layer layer_at(Depth depth, float parallax = 1) {
  return {static_cast<std::int32_t>(depth), parallax, depth < Depth::smoke || depth == Depth::sea};
}

/// The island's tiles. A resource.
class Island {
 public:
  static constexpr int tile = tw::Mask::cells;
  static constexpr int columns = 32;
  static constexpr int rows = art::soil_rows;
  static constexpr glm::vec2 corner{-512, terrain_field.y - (rows * tile)};

  /// Replaces all the tiles with those of a new landscape.
  void raise(tw::World& world, tw::Random& random);

  /// Whether there is ground at a point.
  bool solid(const tw::Lookup<const tw::Mask>& masks, glm::vec2 at) const;

  /// Blasts a crater. The grass burns back a little farther.
  void blast(const tw::Lookup<tw::Mask>& masks, glm::vec2 center, float radius) const;

 private:
  /// Each is `Entity{}` where it would show nothing.
  struct Tile {
    tw::Entity bedrock;  ///< What a crater lays bare.
    tw::Entity soil;
    tw::Entity grass;
  };

  std::array<Tile, std::size_t{columns} * rows> tiles_{};
};

/// Spawns the sky, the hills and the sea.
void spawn_backdrop(tw::World& world, tw::Random& random);

}  // namespace scenes
