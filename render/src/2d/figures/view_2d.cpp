#include "2d/figures/view_2d.hpp"

namespace tw::detail {

void View2D::plan(const Frame& frame, const RenderView& view, const Extras& extras, std::span<const AtlasGrid> atlases,
                  Damage& damage) {
  const auto note = [&](const Figure& figure, bool added) {
    damage.add(figure.bounds);
    if (cached_orders_ && cached_orders_->contains(figure.order)) cache_damage_.add(figure.bounds);
    if (added) changed_.add(figure);
  };
  const FigureStore::Listener listener = note;
  const Projection2D projection = view.projection_2d.value_or(Projection2D{});
  const bool first = !view_.projection_2d;
  changed_ = {};
  const bool moved =
      figures_.update(frame, projection, view.layers, atlases, tracking_ ? &listener : nullptr) || view != view_;
  view_ = view;
  make_guides(view, projection, extras, next_guides_);
  guides_.replace(next_guides_, damage);

  camera_at_rest_ = first || !moved;
  if (moved) {
    damage.add(rect());
    changed_ = figures_.stats();
  }
  if (moved || (cached_orders_ && cached_orders_->contains(figures_.stats().lowest_moving_order)))
    cached_orders_.reset();
}

// Changed figures are drawn either way. The rest are assumed to be spread evenly over the view.
double View2D::saving(double fraction) const {
  const LayerStats& all = figures_.stats();
  const std::int64_t unchanged =
      all.moving_cost - changed_.moving_cost + (cached_orders_ ? 0 : all.still_cost - changed_.still_cost);
  const double background =
      cached_orders_ ? cost::copied_pixel * (1 - fraction) : cost::cleared_pixel - cost::filled_pixel * fraction;
  return static_cast<double>(rect().area()) * background + static_cast<double>(unchanged) * (1 - fraction);
}

void View2D::bind_cache() {
  if (cache_.size != rect().size) {
    cache_ = {rect().size, GlObject::texture(gl_, rect().size, GL_NEAREST), GlObject::framebuffer(gl_)};
    gl_.BindFramebuffer(GL_FRAMEBUFFER, cache_.framebuffer);
    gl_.FramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, cache_.texture, 0);
  }
  gl_.BindFramebuffer(GL_FRAMEBUFFER, cache_.framebuffer);
}

std::size_t View2D::prepare(FigurePass& pass) {
  const LayerStats& stats = figures_.stats();
  if (tracking_ && camera_at_rest_ && view_.opaque() && !cached_orders_ &&
      stats.lowest_order < stats.lowest_moving_order) {
    cached_orders_ = Orders{.high = stats.lowest_moving_order};
    cache_damage_.reset(rect());
    cache_damage_.add_all();
  }
  if (!cached_orders_ || cache_damage_.empty()) return 0;

  const Orders orders = *cached_orders_;
  cache_damage_.merge();
  bind_cache();
  pass.begin(rect());
  for (const Rect region : cache_damage_.regions()) pass.fill(region, view_.background);
  const std::size_t drawn = draw_objects(pass, cache_damage_, orders);
  pass.end();
  cache_damage_.reset(rect());
  return drawn;
}

std::size_t View2D::draw(FigurePass& pass, const Damage& damage) {
  damage.for_each_part(rect(), [&](Rect part) {
    if (cached_orders_) {
      pass.copy(part, cache_.texture, rect());
    } else {
      pass.blend_rect(part, view_.background);
    }
  });
  const std::size_t drawn = draw_objects(pass, damage, cached_orders_ ? Orders{.low = cached_orders_->high} : Orders{});
  for (const Figure& guide : guides_.figures()) pass.draw({&guide}, damage);
  return drawn;
}

std::size_t View2D::draw_objects(FigurePass& pass, const Damage& damage, Orders orders) {
  const std::span<const Drawable> drawables = figures_.select(damage, orders);
  for (const Drawable& drawable : drawables) pass.draw(drawable, damage);
  return drawables.size();
}

}  // namespace tw::detail
