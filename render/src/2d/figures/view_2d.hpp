#pragma once

#include "2d/figures/figure_list.hpp"
#include "2d/figures/figure_pass.hpp"

namespace tw::detail {

/// What one 2D view keeps from frame to frame: its figures, and a texture that caches its still layers. Each frame
/// calls `plan` and then, if anything is to be drawn, `prepare` and `draw`.
class View2D {
 public:
  /// Without `tracking`, it finds no damage and keeps nothing.
  View2D(const Gl& gl, bool tracking) : gl_(gl), tracking_(tracking) {}

  /// Brings the view up to `frame`, and adds what has changed to `damage`. `view` must be a 2D one.
  void plan(const Frame& frame, const RenderView& view, const Extras& extras, std::span<const AtlasGrid> atlases,
            Damage& damage);

  /// What drawing only `fraction` of the view would save, in the units of `cost`. It may be negative.
  double saving(double fraction) const;

  /// Updates the layer cache, which may leave its framebuffer bound. Returns how many objects it drew.
  std::size_t prepare(FigurePass& pass);

  /// Draws the view where it lies in `damage`, in a pass that has begun. Returns how many objects that drew.
  std::size_t draw(FigurePass& pass, const Damage& damage);

 private:
  struct LayerCache {
    glm::ivec2 size{0, 0};
    GlObject texture;
    GlObject framebuffer;
  };

  Rect rect() const { return view_.projection.rect; }
  void bind_cache();
  std::size_t draw_objects(FigurePass& pass, const Damage& damage, Orders orders);

  const Gl& gl_;
  bool tracking_;
  RenderView view_;
  FigureStore figures_;
  FigureList guides_;
  std::vector<Figure> next_guides_;
  bool camera_at_rest_ = false;  // A cache that is drawn while the camera moves would never be reused.
  LayerStats changed_;           // The figures that changed in this frame.

  LayerCache cache_;
  std::optional<Orders> cached_orders_;  // Empty while the cache is not in use.
  Damage cache_damage_;
};

}  // namespace tw::detail
