#pragma once

#include <tickwork/render/image.hpp>

namespace tw::detail {

/// The 256 characters of Latin-1 in ImGui's built-in font: white on nothing, each in a cell of `cell` pixels, and
/// `columns` to a row. Any thread, but not from inside a panel.
Image draw_font(glm::ivec2 cell, int columns);

}  // namespace tw::detail
