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
  std::span<const std::vector<Figure>> canvases;  ///< The figures over each view, and last those over all views.
  bool readable = false;                          ///< Whether its pixels will be read.
  bool outlined = false;                          ///< Whether to draw a line around each damaged region.
};

/// Decides which parts of the picture to redraw, and draws the views and canvases in order. The drawing thread.
class Compositor {
 public:
  Compositor(const Gl& gl, Renderer& renderer, Redraw redraw) : gl_(gl), renderer_(renderer), redraw_(redraw) {}

  /// Forces a full redraw of the next frame.
  void invalidate() { up_to_date_ = false; }

  /// Compares `contents` with the last frame's, adds `invalid` to the damage, and returns whether there is anything to
  /// draw. It makes no OpenGL call unless a 2D view has closed.
  bool plan(const FrameContents& contents, std::span<const Rect> invalid);

  /// Draws what was planned, and leaves the finished picture bound. `custom` is called for each damaged part of each
  /// view, with the viewport and the scissor set. Returns how many objects were drawn.
  std::size_t paint(const FrameContents& contents, FunctionRef<void(const RenderView&)> custom);

  /// After `paint`, the regions that were redrawn, over which the GUI must be composited again.
  const Damage& damage() const { return damage_; }

  /// Draws the damage outlines, and ends the frame.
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

  // The state of the last frame.
  Rect picture_;
  std::vector<RenderView> views_;
  SceneState scene_state_;
  std::vector<FigureList> canvases_;
  std::uint64_t atlas_version_ = 0;
  std::uint64_t glyph_version_ = 0;
  std::vector<Rect> outlines_;
  bool up_to_date_ = false;                  // Also false from `plan` to `finish`, in case something throws in between.
  std::uint64_t full_redraws_in_a_row_ = 0;  // Counts only the frames that drew something.

  Damage damage_;
  std::vector<Rect> old_outlines_;
  bool retain_ = true;
  double fraction_ = 0;
};

}  // namespace tw::detail
