// The means of drawing and picking, with no knowledge of windows, input or threads. `Painter` decides what to draw.
//
//   renderer.begin_frame(budget);
//   const Scene& scene = renderer.show(frame);
//   renderer.target().begin(size, kept);
//   renderer.draw(scene, shot, extras);
//   gl.finish();
#pragma once

#include "draw/guide_pass.hpp"
#include "draw/object_pass.hpp"
#include "draw/object_store.hpp"
#include "draw/pick_buffer.hpp"
#include "flat/figure_pass.hpp"
#include "gl/render_target.hpp"

namespace tw::detail {

/// For the thread on which its context is current, which it must be when this is destroyed too.
class Renderer {
 public:
  Renderer(const Gl& gl, int samples);

  /// The most pixels that a picture may have along one side.
  static int max_size(const Gl& gl);

  RenderTarget& target() { return target_; }
  MeshLibrary& meshes() { return meshes_; }
  AtlasLibrary& atlases() { return atlases_; }
  GlyphAtlas& glyphs() { return glyphs_; }
  FigurePass& figures() { return figure_pass_; }
  const ObjectStore& objects() const { return objects_; }

  /// Starts a frame by uploading about `upload_budget` bytes of waiting models, and as many of atlases. GL must have
  /// finished the one before.
  void begin_frame(std::size_t upload_budget);

  /// The 3D objects of `frame`, ready to draw. If they look as the last frame's did, this makes no OpenGL call.
  /// The scene is good until the next call of any function here but `draw`.
  const Scene& show(const Frame& frame);

  /// Draws a 3D shot on the target and returns how many objects it showed. The viewport is left on the shot.
  std::size_t draw(const Scene& scene, const Shot& shot, const Extras& extras);

  /// What `shot` of `frame` shows at `pixel`. GL must have finished all drawing, and has again when this returns.
  Hit pick(const Frame& frame, const Shot& shot, glm::ivec2 pixel);

 private:
  Scene load(const Frame& frame);
  bool solids_changed(const Frame& frame);
  void draw_background(const Shot& shot);
  Hit pick_solid(const Frame& frame, const Shot& shot, glm::ivec2 pixel);
  Hit pick_figure(const Frame& frame, const Shot& shot, glm::ivec2 pixel);
  void aim(const Scene& scene, const Optics& optics, glm::ivec2 origin, const Lighting& lighting) const;

  const Gl& gl_;
  RenderTarget target_;
  ObjectStore objects_{gl_};
  GlObject view_uniforms_ = GlObject::buffer(gl_);
  MeshLibrary meshes_{gl_};
  Culler culler_{gl_.max_point_size()};
  ObjectPass color_pass_{gl_, ObjectPass::Output::colors};
  ObjectPass number_pass_{gl_, ObjectPass::Output::numbers};
  GuidePass guide_pass_{gl_};
  AtlasLibrary atlases_{gl_};
  GlyphAtlas glyphs_{gl_};
  FigurePass figure_pass_{gl_, atlases_, glyphs_};

  Scene shown_;
  SnapshotRef shown_snapshot_;  // Which `shown_` borrows from.
  Stamp shown_stamp_;
  bool shown_is_loaded_ = false;

  PickBuffer pick_buffer_{gl_};
  Locator locator_;
};

}  // namespace tw::detail
