// A harness for behaviour that must hold at any content scale, and in a view that does not fill the picture.
#pragma once

#include "render/harness.hpp"

namespace tw::test {

/// A window of 240 by 160 points, whose main view begins 40 points from the left and 20 from the top.
class ScaledHarness : public Harness {
 public:
  explicit ScaledHarness(float content_scale, const Eye& eye = ortho_camera)
      : Harness({.size = {240, 160}, .camera = ortho_camera, .steerable = false}), scale(content_scale) {
    surface.current_shape = {glm::vec2(240, 160) * scale, {240, 160}, scale};
    stage.main_view().viewport.min_offset = offset;
    display.capture({});
    stage.main_view().eye = eye;
  }

  static constexpr glm::vec2 offset{40, 20};
  float scale;
  Stage& stage = display.stage();
};

inline constexpr std::array content_scales{1.0F, 1.5F, 2.0F};

inline const Camera slanted_camera{.position = {30, 60, 80}, .target = {5, 0, 0}};

}  // namespace tw::test
