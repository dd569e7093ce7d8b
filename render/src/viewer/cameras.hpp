// The arithmetic of moving a camera.
#pragma once

#include <optional>

#include <tickwork/render/view.hpp>
#include <tickwork/runtime/pose.hpp>

#include "3d/scene/scene.hpp"
#include "shared/projection.hpp"

namespace tw::detail {

/// Returns a camera that frames the given layers of `scene` from above, in a viewport of that aspect ratio. Returns
/// nothing if there is nothing to see.
std::optional<Camera> frame_scene(const Scene& scene, const LayerMask& layers, Lens lens, float aspect);

/// Mouse input that moves a camera.
struct Steering {
  glm::vec2 drag{0, 0};  ///< With y down: in points for a 3D eye, and in pixels for a 2D one.
  float wheel = 0;       ///< In notches.
};

/// Orbits the eye around its target, stopping short of the poles, and zooms it. Only a `Camera` or a `Chase` moves.
void steer(Eye& eye, Steering steering);

/// Pans a 2D camera that has `projection` with the drag, and zooms it about the pixel `cursor`.
void steer(Camera2D& camera, const Projection2D& projection, Steering steering, glm::vec2 cursor);

/// Returns the yaw of `direction`, in radians from -z. Returns nothing if the direction is vertical or zero.
std::optional<float> heading_of(glm::vec3 direction);

/// Returns `heading` after it has eased towards `goal` for `elapsed`, by the shorter way round.
float damp_heading(float heading, float goal, Duration elapsed, Duration lag);

Camera chase_camera(const Chase& chase, glm::vec3 target, float heading);

Camera camera_through(const Pose& pose, Lens lens);

}  // namespace tw::detail
