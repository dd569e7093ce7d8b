// Frames that are never shown. Drivers finish compiling a shader only when it is first used, which would otherwise
// freeze the first zoom and the first click.
#pragma once

#include "frame/renderer.hpp"

namespace tw::detail {

/// Draws a figure of each kind.
void warm_up_2d_shaders(Renderer& renderer, glm::ivec2 size);

/// Draws and picks one object at each level of detail.
void warm_up_3d_shaders(Renderer& renderer, glm::ivec2 size);

}  // namespace tw::detail
