// Owns the passes and assets that draw and pick, and knows nothing of windows, input or threads. `Compositor` decides
// what to draw.
//
//   renderer.begin_frame(budget);
//   const Scene& scene = renderer.renderer_3d().load_scene(frame);
//   renderer.target().begin(size, kept);
//   renderer.draw(view, extras);
//   renderer.slots().submit();
#pragma once

#include <tickwork/render/viewer.hpp>

#include "2d/figures/figure_pass.hpp"
#include "3d/renderer_3d.hpp"
#include "frame/pick_buffer.hpp"
#include "shared/gl/render_target.hpp"

namespace tw::detail {

/// Use and destroy it only on the thread where its context is current.
class Renderer {
 public:
  Renderer(const Gl& gl, const ViewerOptions& options);

  /// The most pixels that a picture may have along one side.
  static int max_size(const Gl& gl);

  RenderTarget& target() { return target_; }
  FrameSlots& slots() { return slots_; }
  Renderer3D& renderer_3d() { return renderer_3d_; }
  AtlasLibrary& atlases() { return atlases_; }
  GlyphAtlas& glyphs() { return glyphs_; }
  FigurePass& figures() { return figure_pass_; }

  /// Starts a frame by uploading about `upload_budget` bytes of waiting models, and as many of atlases.
  void begin_frame(std::size_t upload_budget);

  /// Draws a 3D view of the scene that was last loaded, and returns how many objects it drew. The viewport stays set to
  /// the view.
  std::size_t draw(const RenderView& view, const Extras& extras);

  /// Returns what `view` of `frame` shows at `pixel`. It waits until the GPU has finished that and all earlier work.
  Hit pick(const Frame& frame, const RenderView& view, glm::ivec2 pixel);

 private:
  void draw_background(const RenderView& view);
  Hit pick_3d(const Frame& frame, const RenderView& view, glm::ivec2 pixel);
  Hit pick_2d(const Frame& frame, const RenderView& view, glm::ivec2 pixel);

  const Gl& gl_;
  FrameSlots slots_;
  RenderTarget target_;
  Renderer3D renderer_3d_;
  AtlasLibrary atlases_{gl_};
  GlyphAtlas glyphs_{gl_};
  FigurePass figure_pass_{gl_, atlases_, glyphs_};
  PickBuffer pick_buffer_{gl_};
  Locator locator_;
};

}  // namespace tw::detail
