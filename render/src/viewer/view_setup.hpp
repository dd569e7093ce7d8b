// Turns the stage's views into the render views of one frame. It makes no OpenGL calls.
#pragma once

#include "2d/figures/figure.hpp"
#include "3d/scene/scene.hpp"
#include "viewer/stage_state.hpp"

namespace tw::detail {

/// Moves each view's camera to the stage's frame, closes the views whose entities have died, and replaces `views` with
/// the views that have any pixels.
void update_views(StageState& stage, const Scene& scene, std::vector<RenderView>& views);

/// Returns the render view that `update_views` would produce for `id` if nothing else changed. It has no side effects.
std::optional<RenderView> preview_view(StageState& stage, ViewId id);

/// Returns the ring around the marked object, if the stage's frame has that object.
std::optional<Ring> selection_ring(StageState& stage, const Scene& scene, std::span<const AtlasGrid> atlases);

}  // namespace tw::detail
