// Converts between sRGB bytes and linear light. Alpha is linear in both.
#pragma once

#include <glm/vec4.hpp>

#include <tickwork/runtime/components.hpp>

namespace tw::detail {

glm::vec4 to_linear(Color color);

/// Values outside 0 to 1 are clamped, and NaN counts as 0.
Color to_srgb(glm::vec4 linear);

}  // namespace tw::detail
