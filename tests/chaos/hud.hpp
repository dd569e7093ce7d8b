// Draws over the picture. These are for a viewer's callbacks.
#pragma once

#include <tickwork/render.hpp>
#include <tickwork/sim/random.hpp>

namespace tw::chaos {

/// DejaVu Sans where that is installed, and otherwise the built-in font.
Font load_hud_font();

/// Draws shapes and text, and pins names to some units.
void draw_random_hud(Stage& stage, const Canvas& canvas, const Font& font, Random& random);

/// Lays out windows of Dear ImGui's.
void show_random_menus(Stage& stage, Random& random);

}  // namespace tw::chaos
