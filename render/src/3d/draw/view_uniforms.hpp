#pragma once

#include "3d/scene/cascades.hpp"

namespace tw::detail {

/// Mirrors the uniform block in view.glsl.
struct ViewUniforms {
  /// `viewport` includes the guard band, and is in window coordinates.
  ViewUniforms(const Scene& scene, const Projection& projection, Rect viewport, const Lighting& lighting,
               const Cascades& shadows);

  glm::mat4 to_eye;
  glm::mat4 to_clip;
  glm::vec4 to_sun;
  glm::vec4 sun;
  glm::vec4 ambient;
  glm::vec2 middle;
  glm::vec2 half_size;
  float focal;
  float perspective;
  float near_plane;
  float alpha;
  float clock;
  std::int32_t cascades;
  glm::vec2 shadow_fade;
  glm::mat4 to_shadow{0};
  glm::mat4 shadow_placements{0};
  glm::vec4 blend_depths{0};
  glm::vec4 last_depths{std::numeric_limits<float>::max()};  ///< Unused entries lie beyond every depth.
};

}  // namespace tw::detail
