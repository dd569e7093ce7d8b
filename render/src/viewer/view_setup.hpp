// Turns what the stage asks for into what one frame draws. No OpenGL here.
#pragma once

#include "2d/figures/figure.hpp"
#include "3d/scene/scene.hpp"
#include "viewer/stage_state.hpp"

namespace tw::detail {

/// Moves each view's camera to the stage's frame, closes the views whose entities have died, and replaces `views` with
/// the views that have any pixels.
void update_views(StageState& stage, const Scene& scene, std::vector<RenderView>& views);

/// The view that `update_views` would give a view, were nothing more to change. It changes nothing itself.
std::optional<RenderView> preview_view(StageState& stage, ViewId id);

/// The ring around the marked object, if that is in the stage's frame.
std::optional<Ring> selection_ring(StageState& stage, const Scene& scene, std::span<const AtlasGrid> atlases);

}  // namespace tw::detail
