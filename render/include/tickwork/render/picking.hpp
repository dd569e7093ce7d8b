// From a pixel to the world. These are plain values, for any thread.
#pragma once

#include <optional>

#include <tickwork/render/view.hpp>
#include <tickwork/runtime/input_events.hpp>

namespace tw {

/// All that a view shows at one spot. In 2D the origin is that spot in the world, and the direction is +z.
struct Ray {
  glm::vec3 origin{0, 0, 0};
  glm::vec3 direction{0, 0, -1};  ///< Of length 1.

  glm::vec3 at(float distance) const { return origin + direction * distance; }

  /// Where it meets a plane, which by default is the ground. None if it runs alongside, or away.
  std::optional<glm::vec3> intersect_plane(glm::vec3 point = {0, 0, 0}, glm::vec3 normal = {0, 1, 0}) const;
};

/// What a frame showed at one pixel.
struct Hit {
  ViewId view{};
  Ray ray{};                            ///< Through the middle of the pixel.
  Entity entity{};                      ///< `Entity{}` for the background.
  std::optional<glm::vec3> position{};  ///< Where the ray meets the entity's surface. None for the background.
};

struct Click {
  MouseButton button = MouseButton::left;
  Hit hit{};
};

}  // namespace tw
