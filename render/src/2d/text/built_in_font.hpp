#pragma once

#include <string>

#include <tickwork/render/image.hpp>

namespace tw::detail {

/// Draws the 256 characters of Latin-1 in ImGui's built-in font, white on transparent, in cells of `cell` pixels with
/// `columns` to a row. Any thread.
Image draw_font(glm::ivec2 cell, int columns);

/// The same font, as a TrueType file. Any thread.
std::string built_in_font_file();

}  // namespace tw::detail
