// The arithmetic of moving a camera.
#pragma once

#include <optional>

#include <tickwork/render/view.hpp>
#include <tickwork/runtime/pose.hpp>

#include "3d/scene/scene.hpp"
#include "shared/projection.hpp"

namespace tw::detail {

/// A camera that sees all those layers of `scene` from above, in a viewport `aspect` times as wide as it is tall. None
/// if there is nothing to see.
std::optional<Camera> frame_scene(const Scene& scene, const Layers& layers, Lens lens, float aspect);

/// What the mouse asks of an eye.
struct Steering {
  glm::vec2 drag{0, 0};  ///< With y down: in points for a 3D eye, and in pixels for a 2D one.
  float wheel = 0;       ///< In notches.
};

/// Turns the eye about its target, short of the poles, and moves it closer. Only a `Camera` or a `Chase` moves.
void steer(Eye& eye, Steering steering);

/// Pans a 2D camera that has `projection` with the drag, and zooms it about the pixel `cursor`.
void steer(Camera2D& camera, const Projection2D& projection, Steering steering, glm::vec2 cursor);

/// The way round y that `direction` points, in radians from -z. None if it is upright or zero.
std::optional<float> heading_of(glm::vec3 direction);

/// `heading` after it has swung the short way towards `goal` for `elapsed`.
float damp_heading(float heading, float goal, Duration elapsed, Duration lag);

Camera chase_camera(const Chase& chase, glm::vec3 target, float heading);

Camera camera_through(const Pose& pose, Lens lens);

}  // namespace tw::detail
