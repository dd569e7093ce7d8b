#pragma once

#include "draw/renderer.hpp"

namespace tw::detail {

/// Draws and picks one object at each level of detail, in a frame that is never shown. Drivers finish compiling a
/// shader only when it is first used, which would otherwise freeze the first zoom and the first click.
void rehearse(Renderer& renderer, glm::ivec2 size);

}  // namespace tw::detail
