// Rays and the results of picking. These are plain values, and any thread may use them.
#pragma once

#include <optional>

#include <tickwork/render/view.hpp>
#include <tickwork/runtime/input_events.hpp>

namespace tw {

/// The line of sight through one point of a view. In a 2D view, the origin is that point in the world and the direction
/// is +z.
struct Ray {
  glm::vec3 origin{0, 0, 0};
  glm::vec3 direction{0, 0, -1};  ///< A unit vector.

  /// Returns the point that lies `distance` along the ray.
  glm::vec3 at(float distance) const { return origin + direction * distance; }

  /// Returns where the ray meets a plane, which by default is the ground. The result is empty if the ray is parallel to
  /// the plane or points away from it.
  std::optional<glm::vec3> intersect_plane(glm::vec3 point = {0, 0, 0}, glm::vec3 normal = {0, 1, 0}) const;
};

/// What a frame showed at one pixel.
struct Hit {
  ViewId view{};
  Ray ray{};                            ///< The ray through the middle of the pixel.
  Entity entity{};                      ///< `Entity{}` for the background.
  std::optional<glm::vec3> position{};  ///< Where the ray meets the entity's surface. Empty for the background.
};

/// A click on a view, as `Viewer::on_click` reports it.
struct Click {
  MouseButton button = MouseButton::left;
  Hit hit{};
};

}  // namespace tw
