#include "2d/figures/flat_view.hpp"

namespace tw::detail {

void FlatView::plan(const Frame& frame, const RenderView& view, const Extras& extras,
                    std::span<const AtlasGrid> atlases, Damage& damage) {
  const auto note = [&](const Figure& figure, bool come) {
    damage.add(figure.bounds);
    if (on_sheet_ && on_sheet_->contains(figure.order)) sheet_damage_.add(figure.bounds);
    if (come) changed_.add(figure);
  };
  const FigureStore::Listener listener = note;
  const Projection2D projection = view.flat.value_or(Projection2D{});
  const bool first = !view_.flat;
  changed_ = {};
  const bool moved =
      figures_.update(frame, projection, view.layers, atlases, tracking_ ? &listener : nullptr) || view != view_;
  view_ = view;
  make_guides(view, projection, extras, next_guides_);
  guides_.replace(next_guides_, damage);

  resting_ = first || !moved;
  if (moved) {
    damage.add(rect());
    changed_ = figures_.stats();
  }
  if (moved || (on_sheet_ && on_sheet_->contains(figures_.stats().lowest_moving_order))) on_sheet_.reset();
}

// What has changed is drawn either way. The rest is taken to be spread evenly.
double FlatView::saving(double fraction) const {
  const LayerStats& all = figures_.stats();
  const std::int64_t unchanged =
      all.moving_cost - changed_.moving_cost + (on_sheet_ ? 0 : all.still_cost - changed_.still_cost);
  const double background =
      on_sheet_ ? cost::copied_pixel * (1 - fraction) : cost::cleared_pixel - cost::filled_pixel * fraction;
  return static_cast<double>(rect().area()) * background + static_cast<double>(unchanged) * (1 - fraction);
}

void FlatView::bind_sheet() {
  if (sheet_.size != rect().size) {
    sheet_ = {rect().size, GlObject::texture(gl_, rect().size, GL_NEAREST), GlObject::framebuffer(gl_)};
    gl_.BindFramebuffer(GL_FRAMEBUFFER, sheet_.framebuffer);
    gl_.FramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, sheet_.texture, 0);
  }
  gl_.BindFramebuffer(GL_FRAMEBUFFER, sheet_.framebuffer);
}

std::size_t FlatView::prepare(FigurePass& pass) {
  const LayerStats& stats = figures_.stats();
  if (tracking_ && resting_ && view_.opaque() && !on_sheet_ && stats.lowest_order < stats.lowest_moving_order) {
    on_sheet_ = Orders{.high = stats.lowest_moving_order};
    sheet_damage_.reset(rect());
    sheet_damage_.add_all();
  }
  if (!on_sheet_ || sheet_damage_.empty()) return 0;

  const Orders orders = *on_sheet_;
  sheet_damage_.merge();
  bind_sheet();
  pass.begin(rect());
  for (const Rect region : sheet_damage_.regions()) pass.fill(region, view_.background);
  const std::size_t drawn = draw_objects(pass, sheet_damage_, orders);
  pass.end();
  sheet_damage_.reset(rect());
  return drawn;
}

std::size_t FlatView::draw(FigurePass& pass, const Damage& damage) {
  damage.for_each_part(rect(), [&](Rect part) {
    if (on_sheet_) {
      pass.copy(part, sheet_.texture, rect());
    } else {
      pass.lay(part, view_.background);
    }
  });
  const std::size_t drawn = draw_objects(pass, damage, on_sheet_ ? Orders{.low = on_sheet_->high} : Orders{});
  for (const Figure& guide : guides_.figures()) pass.draw({&guide}, damage);
  return drawn;
}

std::size_t FlatView::draw_objects(FigurePass& pass, const Damage& damage, Orders orders) {
  const std::span<const Drawable> drawables = figures_.select(damage, orders);
  for (const Drawable& drawable : drawables) pass.draw(drawable, damage);
  return drawables.size();
}

}  // namespace tw::detail
