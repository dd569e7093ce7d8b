// Keeps the picture up to date, and draws no more of it than has changed:
//
//   if (compositor.plan(contents, invalid)) {
//     compositor.paint(contents, draw_custom);
//     overlay.composite(compositor.damage());
//     compositor.finish();
//   }
#pragma once

#include <map>

#include <tickwork/render/viewer.hpp>

#include "2d/figures/view_2d.hpp"
#include "frame/renderer.hpp"

namespace tw::detail {

/// All that one frame shows.
struct FrameContents {
  glm::ivec2 size;
  const Frame& frame;
  const Scene& scene;  ///< From `Renderer3D::load_scene`.
  std::span<const RenderView> views;
  Extras extras;
  std::span<const std::vector<Figure>> canvases;  ///< Over each view, and last over all of them.
  bool readable = false;                          ///< Whether its pixels will be read.
  bool outlined = false;                          ///< Whether to draw a line around each damaged region.
};

/// The drawing thread.
class Compositor {
 public:
  Compositor(const Gl& gl, Renderer& renderer, Redraw redraw) : gl_(gl), renderer_(renderer), redraw_(redraw) {}

  /// Has the next picture drawn whole.
  void invalidate() { up_to_date_ = false; }

  /// Compares `contents` with the last, takes `invalid` as changed too, and returns whether there is anything to draw.
  /// It makes no OpenGL call unless a 2D view has closed.
  bool plan(const FrameContents& contents, std::span<const Rect> invalid);

  /// Draws what was planned, and leaves the finished picture bound. `custom` is called for each damaged part of each
  /// view, with the viewport and the scissor set. Returns how many objects were drawn.
  std::size_t paint(const FrameContents& contents, FunctionRef<void(const RenderView&)> custom);

  /// After `paint`: where the finished picture has lost what was laid over it.
  const Damage& damage() const { return damage_; }

  /// Draws the outlines, which end the frame.
  void finish();

  /// How much of the picture the last `plan` was to draw, from 0 to 1.
  double fraction() const { return fraction_; }

 private:
  /// What 3D views show besides their objects.
  struct SceneState {
    std::uint64_t scene_version = 0;
    Lighting lighting;
    std::vector<LineEnd> lines;
    std::optional<Ring> ring;
  };

  bool layout_changed(const FrameContents& contents) const;
  bool plan_3d(const FrameContents& contents);
  void plan_2d(const FrameContents& contents);
  void plan_canvases(const FrameContents& contents);
  void draw_canvas(const FigureList& canvas);
  double damaged_fraction() const;
  bool past_break_even() const;
  void plan_outlines(bool outlined);
  void draw_custom(const RenderView& view, FunctionRef<void(const RenderView&)> custom) const;

  const Gl& gl_;
  Renderer& renderer_;
  Redraw redraw_;
  std::map<ViewId, View2D> views_2d_;

  // Of the last picture.
  Rect picture_;
  std::vector<RenderView> views_;
  SceneState scene_state_;
  std::vector<FigureList> canvases_;
  std::uint64_t atlas_version_ = 0;
  std::uint64_t glyph_version_ = 0;
  std::vector<Rect> outlines_;
  bool up_to_date_ = false;                  // False from `plan` to `finish`, too, in case something throws in between.
  std::uint64_t full_redraws_in_a_row_ = 0;  // Of the frames that drew anything.

  Damage damage_;
  std::vector<Rect> old_outlines_;
  bool retain_ = true;
  double fraction_ = 0;
};

}  // namespace tw::detail
