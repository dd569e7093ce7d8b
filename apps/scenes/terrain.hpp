#pragma once

#include "scenes/terrain_land.hpp"

namespace scenes {

/// A small character. Its position is its middle.
struct Walker {
  static constexpr float to_feet = art::walker_size.y / 2.0F;

  glm::vec2 velocity{0, 0};  ///< While it is off the ground.
  float heading = 1;         ///< 1 for right, and -1 for left.
  float health = 1;
  float reload = 0;  ///< Seconds until it fires.
  float target = 0;  ///< The x that it will fire at.
  art::Stance stance = art::floating;
};

/// How the battle stands. A resource.
struct Battle {
  /// After this many, a new island rises.
  static constexpr std::uint32_t craters_in_a_round = 200;

  std::uint32_t round = 0;
  std::uint32_t craters = 0;
  tw::Entity sign;  ///< The text that shows these.
};

}  // namespace scenes
