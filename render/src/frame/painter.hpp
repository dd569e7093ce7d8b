// Keeps the picture up to date, and draws no more of it than has changed:
//
//   if (painter.plan(picture, invalid)) {
//     painter.paint(picture, draw_custom);
//     overlay.composite(painter.damage());
//     painter.finish();
//   }
#pragma once

#include <map>

#include <tickwork/render/viewer.hpp>

#include "2d/figures/flat_view.hpp"
#include "frame/renderer.hpp"

namespace tw::detail {

/// All that one frame shows.
struct Picture {
  glm::ivec2 size;
  const Frame& frame;
  const Scene& scene;  ///< From `Renderer3D::show`.
  std::span<const RenderView> views;
  Extras extras;
  std::span<const std::vector<Figure>> sketches;  ///< Over each view, and last over all of them.
  bool readable = false;                          ///< Whether its pixels will be read.
  bool outlined = false;                          ///< Whether to draw a line around each damaged region.
};

/// The drawing thread.
class Painter {
 public:
  Painter(const Gl& gl, Renderer& renderer, Redraw redraw) : gl_(gl), renderer_(renderer), redraw_(redraw) {}

  /// Has the next picture drawn whole.
  void invalidate() { intact_ = false; }

  /// Compares `picture` with the last, takes `invalid` as changed too, and returns whether there is anything to draw.
  /// It makes no OpenGL call unless a 2D view has closed.
  bool plan(const Picture& picture, std::span<const Rect> invalid);

  /// Draws what was planned, and leaves the finished picture bound. `custom` is called for each damaged part of each
  /// view, with the viewport and the scissor set. Returns how many objects were drawn.
  std::size_t paint(const Picture& picture, FunctionRef<void(const RenderView&)> custom);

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

  bool layout_changed(const Picture& picture) const;
  bool plan_3d(const Picture& picture);
  void plan_2d(const Picture& picture);
  void plan_sketches(const Picture& picture);
  void draw_sketch(const FigureList& sketch);
  double damaged_fraction() const;
  bool past_break_even() const;
  void plan_outlines(bool outlined);
  void draw_custom(const RenderView& view, FunctionRef<void(const RenderView&)> custom) const;

  const Gl& gl_;
  Renderer& renderer_;
  Redraw redraw_;
  std::map<ViewId, FlatView> flat_views_;

  // Of the last picture.
  Rect whole_;
  std::vector<RenderView> views_;
  SceneState scene_state_;
  std::vector<FigureList> sketches_;
  std::uint64_t atlas_version_ = 0;
  std::uint64_t glyph_version_ = 0;
  std::vector<Rect> outlines_;
  bool intact_ = false;               // False from `plan` to `finish`, too, in case something throws in between.
  std::uint64_t whole_in_a_row_ = 0;  // Of the frames that drew anything.

  Damage damage_;
  std::vector<Rect> old_outlines_;
  bool keep_ = true;
  double fraction_ = 0;
};

}  // namespace tw::detail
