#include "frame/painter.hpp"

#include <algorithm>

namespace tw::detail {
namespace {

constexpr Color outline_color{255, 0, 255};

/// While frame after frame changes whole, finding regions is wasted work, so only one in this many looks for them.
constexpr std::uint64_t frames_per_look = 8;

bool is_3d(const RenderView& view) { return !view.flat; }

}  // namespace

bool Painter::layout_changed(const Picture& picture) const {
  const auto same_place = [](const RenderView& a, const RenderView& b) {
    return a.id == b.id && a.projection.rect == b.projection.rect && is_3d(a) == is_3d(b);
  };
  return picture.size != whole_.size || !std::ranges::equal(picture.views, views_, same_place);
}

// Returns whether a 3D view has changed.
bool Painter::plan_3d(const Picture& picture) {
  if (std::ranges::none_of(picture.views, is_3d)) return false;
  const Extras& extras = picture.extras;
  const bool same = picture.scene.version == scene_state_.scene_version && extras.lighting == scene_state_.lighting &&
                    extras.ring == scene_state_.ring && std::ranges::equal(extras.lines, scene_state_.lines) &&
                    std::ranges::equal(picture.views, views_);
  scene_state_.scene_version = picture.scene.version;
  scene_state_.lighting = extras.lighting;
  scene_state_.lines.assign(extras.lines.begin(), extras.lines.end());
  scene_state_.ring = extras.ring;
  return !same;
}

void Painter::plan_2d(const Picture& picture) {
  if (std::exchange(atlas_version_, renderer_.atlases().version()) != renderer_.atlases().version()) {
    flat_views_.clear();  // A figure names its atlas, and does not know what that shows.
    damage_.add_all();
  }
  std::erase_if(flat_views_, [&](const auto& entry) {
    return std::ranges::none_of(picture.views,
                                [&](const RenderView& view) { return view.id == entry.first && view.flat; });
  });
  for (const RenderView& view : picture.views) {
    if (is_3d(view)) continue;
    FlatView& flat = flat_views_.try_emplace(view.id, gl_, redraw_ == Redraw::damage).first->second;
    flat.plan(picture.frame, view, picture.extras, renderer_.atlases().grids(), damage_);
  }
}

void Painter::plan_sketches(const Picture& picture) {
  if (std::exchange(glyph_version_, renderer_.glyphs().version()) != renderer_.glyphs().version()) damage_.add_all();
  sketches_.resize(picture.sketches.size());
  for (std::size_t i = 0; i < sketches_.size(); ++i) sketches_[i].replace(picture.sketches[i], damage_);
}

double Painter::damaged_fraction() const {
  return static_cast<double>(damage_.area()) / static_cast<double>(whole_.area());
}

bool Painter::past_break_even() const {
  double saving = 0;
  for (const auto& [id, flat] : flat_views_) saving += flat.saving(damaged_fraction());
  for (const FigureList& sketch : sketches_)
    saving += static_cast<double>(sketch.unchanged_cost()) * (1 - damaged_fraction());
  const double keeping = renderer_.target().can_draw_on_window() ? cost::presented_pixel : 0;
  return static_cast<double>(std::ssize(damage_.regions()) * cost::region) +
             static_cast<double>(whole_.area()) * keeping >=
         saving;
}

// The last frame's outlines have to be painted out, but that is not damage to outline.
void Painter::plan_outlines(bool outlined) {
  std::swap(outlines_, old_outlines_);
  outlines_.clear();
  if (outlined) outlines_.assign(damage_.regions().begin(), damage_.regions().end());
  for (const Rect rect : old_outlines_) damage_.add(rect);
  if (!old_outlines_.empty()) damage_.merge();
}

bool Painter::plan(const Picture& picture, std::span<const Rect> invalid) {
  const bool afresh = !std::exchange(intact_, false) || redraw_ == Redraw::full || layout_changed(picture);
  whole_ = {{0, 0}, picture.size};
  damage_.reset(whole_, whole_in_a_row_ > frames_per_look && whole_in_a_row_ % frames_per_look != 0);
  if (plan_3d(picture) || afresh) damage_.add_all();
  plan_2d(picture);
  plan_sketches(picture);
  views_.assign(picture.views.begin(), picture.views.end());
  for (const Rect rect : invalid) damage_.add(rect);

  const bool in_parts = redraw_ == Redraw::damage && !views_.empty() && std::ranges::none_of(views_, is_3d);
  damage_.merge();
  if (!damage_.empty() && (!in_parts || past_break_even())) damage_.add_all();

  // Drawing straight on the window saves a copy, and keeps nothing. That pays while frame after frame changes whole.
  if (!damage_.empty()) whole_in_a_row_ = damage_.whole() ? whole_in_a_row_ + 1 : 0;
  keep_ = picture.readable || (in_parts && whole_in_a_row_ < 2);
  const bool retained = renderer_.target().retains(picture.size);
  if (!retained && (picture.readable || !damage_.empty())) damage_.add_all();
  fraction_ = damaged_fraction();

  plan_outlines(picture.outlined);
  if (!damage_.empty() && !(retained && in_parts)) damage_.add_all();
  intact_ = damage_.empty();
  return !damage_.empty();
}

std::size_t Painter::paint(const Picture& picture, FunctionRef<void(const RenderView&)> custom) {
  FigurePass& pass = renderer_.figures();
  std::size_t drawn = 0;
  for (auto& [id, flat] : flat_views_) drawn += flat.prepare(pass);

  renderer_.solids().keep_only(views_, picture.extras.lighting);
  RenderTarget& target = renderer_.target();
  target.begin(picture.size, keep_ || !damage_.whole());
  if (views_.empty() || views_.front().projection.rect != whole_ || !views_.front().opaque()) {
    pass.begin(whole_);
    for (const Rect region : damage_.regions()) pass.fill(region, {0, 0, 0});
    pass.end();
  }
  for (std::size_t i = 0; i < views_.size(); ++i) {
    const RenderView& view = views_[i];
    if (is_3d(view)) {
      drawn += renderer_.draw(view, picture.extras);
      custom(view);
    } else {
      pass.begin(whole_);
      drawn += flat_views_.at(view.id).draw(pass, damage_);
      pass.end();
      draw_custom(view, custom);
    }
    draw_sketch(sketches_[i]);
  }
  draw_sketch(sketches_.back());
  if (target.resolve()) damage_.add_all();
  return drawn;
}

void Painter::draw_sketch(const FigureList& sketch) {
  if (sketch.figures().empty()) return;
  FigurePass& pass = renderer_.figures();
  pass.begin(whole_);
  pass.draw_mixed(sketch.figures(), damage_);
  pass.end();
}

void Painter::draw_custom(const RenderView& view, FunctionRef<void(const RenderView&)> custom) const {
  damage_.for_each_part(view.inside(), [&](Rect part) {
    gl_.viewport(to_window(view.projection.rect, whole_.gl_origin()));
    gl_.scissor(to_window(part, whole_.gl_origin()));
    gl_.Enable(GL_BLEND);
    gl_.BlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
    custom(view);
  });
}

void Painter::finish() {
  if (!outlines_.empty()) {
    FigurePass& pass = renderer_.figures();
    pass.begin(whole_);
    for (const Rect rect : outlines_) {
      for (const Rect bar : bars_inside(rect, 1)) {
        if (!bar.empty()) pass.fill(bar, outline_color);
      }
    }
    pass.end();
  }
  intact_ = true;
}

}  // namespace tw::detail
