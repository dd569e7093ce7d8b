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
  std::array<glm::mat4, Cascades::max_count> to_shadow{};
  std::array<glm::vec4, Cascades::max_count> cascade{};
};

}  // namespace tw::detail
