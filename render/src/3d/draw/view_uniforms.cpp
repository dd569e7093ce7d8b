#include "3d/draw/view_uniforms.hpp"

#include <glm/ext/matrix_transform.hpp>

#include "3d/scene/draw_key.hpp"

namespace tw::detail {

ViewUniforms::ViewUniforms(const Scene& scene, const Projection& projection, Rect viewport, const Lighting& lighting,
                           const Cascades& shadows)
    : to_eye(projection.to_eye),
      to_clip(projection.matrix(guard_band)),
      to_sun(projection.to_eye * glm::vec4(-sun_direction(lighting), 0)),
      sun(lighting.sun, 0),
      ambient(lighting.ambient, 0),
      middle(viewport.middle()),
      half_size(viewport.half_size()),
      focal(projection.focal),
      perspective(projection.perspective ? 1 : 0),
      near_plane(projection.least_depth()),
      alpha(scene.alpha),
      clock(scene.clock),
      cascades(static_cast<std::int32_t>(shadows.count)),
      shadow_fade(shadows.fade) {
  const glm::dmat4 to_texture = glm::scale(glm::translate(glm::dmat4(1), glm::dvec3(0.5)), glm::dvec3(0.5));
  for (int i = 0; i < cascades; ++i) {
    const auto& [from_sun, blend_depth, last_depth] = shadows.list[i];
    const glm::dmat4 to_map =
        to_texture * glm::dmat4(from_sun.matrix()) * glm::dmat4(from_sun.to_eye) * glm::inverse(glm::dmat4(to_eye));
    to_shadow = glm::mat3(glm::dmat3(to_map) / double{from_sun.focal});  // Cascades differ only in place and size.
    shadow_placements[i] = glm::vec4(glm::dvec3(to_map[3]), from_sun.focal);
    blend_depths[i] = blend_depth;
    last_depths[i] = last_depth;
  }
}

}  // namespace tw::detail
