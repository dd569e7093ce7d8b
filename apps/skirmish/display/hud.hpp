#pragma once

#include "skirmish/display/camera.hpp"
#include "skirmish/display/selection.hpp"

namespace skirmish {

/// Health bars over the wounded, and a strength bar over each company and each beacon.
void draw_bars(tw::Stage& stage, const Camera& camera, const Selection& selection);

/// Both sides' way to the goal, and who has won.
void draw_score(tw::Stage& stage);

/// A line of text on a dark plate, centred on a share of the picture's height.
void draw_caption(tw::Stage& stage, float height, const std::string& text, const tw::TextStyle& style = {});

std::string name_of(Side side);

}  // namespace skirmish
