#include "frame/compositor.hpp"

#include <algorithm>

namespace tw::detail {
namespace {

constexpr Color outline_color{255, 0, 255};

/// While every frame is a full redraw, searching for damaged regions is wasted work, so only one frame in this many
/// searches.
constexpr std::uint64_t frames_per_damage_search = 8;

bool is_3d(const RenderView& view) { return !view.projection_2d; }

}  // namespace

bool Compositor::layout_changed(const FrameContents& contents) const {
  const auto same_place = [](const RenderView& a, const RenderView& b) {
    return a.id == b.id && a.projection.rect == b.projection.rect && is_3d(a) == is_3d(b);
  };
  return contents.size != picture_.size || !std::ranges::equal(contents.views, views_, same_place);
}

// Returns whether a 3D view has changed.
bool Compositor::plan_3d(const FrameContents& contents) {
  if (std::ranges::none_of(contents.views, is_3d)) return false;
  const Extras& extras = contents.extras;
  const bool same = contents.scene.version == scene_state_.scene_version && extras.lighting == scene_state_.lighting &&
                    extras.ring == scene_state_.ring && std::ranges::equal(extras.lines, scene_state_.lines) &&
                    std::ranges::equal(contents.views, views_);
  scene_state_.scene_version = contents.scene.version;
  scene_state_.lighting = extras.lighting;
  scene_state_.lines.assign(extras.lines.begin(), extras.lines.end());
  scene_state_.ring = extras.ring;
  return !same;
}

void Compositor::plan_2d(const FrameContents& contents) {
  if (std::exchange(atlas_version_, renderer_.atlases().version()) != renderer_.atlases().version()) {
    views_2d_.clear();  // A figure holds only its atlas's id, so it cannot show that the atlas changed.
    damage_.add_all();
  }
  std::erase_if(views_2d_, [&](const auto& entry) {
    return std::ranges::none_of(contents.views,
                                [&](const RenderView& view) { return view.id == entry.first && view.projection_2d; });
  });
  for (const RenderView& view : contents.views) {
    if (is_3d(view)) continue;
    View2D& view_2d = views_2d_.try_emplace(view.id, gl_, redraw_ == Redraw::damage).first->second;
    view_2d.plan(contents.frame, view, contents.extras, renderer_.atlases().grids(), damage_);
  }
}

void Compositor::plan_canvases(const FrameContents& contents) {
  if (std::exchange(glyph_version_, renderer_.glyphs().version()) != renderer_.glyphs().version()) damage_.add_all();
  canvases_.resize(contents.canvases.size());
  for (std::size_t i = 0; i < canvases_.size(); ++i) canvases_[i].replace(contents.canvases[i], damage_);
}

double Compositor::damaged_fraction() const {
  return static_cast<double>(damage_.area()) / static_cast<double>(picture_.area());
}

bool Compositor::past_break_even() const {
  double saving = 0;
  for (const auto& [id, view_2d] : views_2d_) saving += view_2d.saving(damaged_fraction());
  for (const FigureList& canvas : canvases_)
    saving += static_cast<double>(canvas.unchanged_cost()) * (1 - damaged_fraction());
  const double present_cost = renderer_.target().can_draw_on_window() ? cost::presented_pixel : 0;
  return static_cast<double>(std::ssize(damage_.regions()) * cost::region) +
             static_cast<double>(picture_.area()) * present_cost >=
         saving;
}

// The last frame's outlines must be erased, but erasing them is not damage that should be outlined in turn.
void Compositor::plan_outlines(bool outlined) {
  std::swap(outlines_, old_outlines_);
  outlines_.clear();
  if (outlined) outlines_.assign(damage_.regions().begin(), damage_.regions().end());
  for (const Rect rect : old_outlines_) damage_.add(rect);
  if (!old_outlines_.empty()) damage_.merge();
}

bool Compositor::plan(const FrameContents& contents, std::span<const Rect> invalid) {
  const bool redraw_all = !std::exchange(up_to_date_, false) || redraw_ == Redraw::full || layout_changed(contents);
  picture_ = {{0, 0}, contents.size};
  damage_.reset(picture_, full_redraws_in_a_row_ > frames_per_damage_search &&
                              full_redraws_in_a_row_ % frames_per_damage_search != 0);
  if (plan_3d(contents) || redraw_all) damage_.add_all();
  plan_2d(contents);
  plan_canvases(contents);
  views_.assign(contents.views.begin(), contents.views.end());
  for (const Rect rect : invalid) damage_.add(rect);

  const bool partial_redraw = redraw_ == Redraw::damage && !views_.empty() && std::ranges::none_of(views_, is_3d);
  damage_.merge();
  if (!damage_.empty() && (!partial_redraw || past_break_even())) damage_.add_all();

  // Drawing straight to the window saves a copy but retains nothing. That pays off while every frame is a full redraw.
  if (!damage_.empty()) full_redraws_in_a_row_ = damage_.whole() ? full_redraws_in_a_row_ + 1 : 0;
  retain_ = contents.readable || (partial_redraw && full_redraws_in_a_row_ < 2);
  const bool retained = renderer_.target().retains(contents.size);
  if (!retained && (contents.readable || !damage_.empty())) damage_.add_all();
  fraction_ = damaged_fraction();

  plan_outlines(contents.outlined);
  if (!damage_.empty() && !(retained && partial_redraw)) damage_.add_all();
  up_to_date_ = damage_.empty();
  return !damage_.empty();
}

std::size_t Compositor::paint(const FrameContents& contents, FunctionRef<void(const RenderView&)> custom) {
  FigurePass& pass = renderer_.figures();
  std::size_t drawn = 0;
  for (auto& [id, view_2d] : views_2d_) drawn += view_2d.prepare(pass);

  renderer_.renderer_3d().release_unused(views_, contents.extras.lighting);
  RenderTarget& target = renderer_.target();
  target.begin(contents.size, retain_ || !damage_.whole());
  if (views_.empty() || views_.front().projection.rect != picture_ || !views_.front().opaque()) {
    pass.begin(picture_);
    for (const Rect region : damage_.regions()) pass.fill(region, {0, 0, 0});
    pass.end();
  }
  for (std::size_t i = 0; i < views_.size(); ++i) {
    const RenderView& view = views_[i];
    if (is_3d(view)) {
      drawn += renderer_.draw(view, contents.extras);
      custom(view);
    } else {
      pass.begin(picture_);
      drawn += views_2d_.at(view.id).draw(pass, damage_);
      pass.end();
      draw_custom(view, custom);
    }
    draw_canvas(canvases_[i]);
  }
  draw_canvas(canvases_.back());
  if (target.resolve()) damage_.add_all();
  return drawn;
}

void Compositor::draw_canvas(const FigureList& canvas) {
  if (canvas.figures().empty()) return;
  FigurePass& pass = renderer_.figures();
  pass.begin(picture_);
  pass.draw_mixed(canvas.figures(), damage_);
  pass.end();
}

void Compositor::draw_custom(const RenderView& view, FunctionRef<void(const RenderView&)> custom) const {
  damage_.for_each_part(view.inside(), [&](Rect part) {
    gl_.viewport(to_window(view.projection.rect, picture_.gl_origin()));
    gl_.scissor(to_window(part, picture_.gl_origin()));
    gl_.Enable(GL_BLEND);
    gl_.BlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
    custom(view);
  });
}

void Compositor::finish() {
  if (!outlines_.empty()) {
    FigurePass& pass = renderer_.figures();
    pass.begin(picture_);
    for (const Rect rect : outlines_) {
      for (const Rect bar : bars_inside(rect, 1)) {
        if (!bar.empty()) pass.fill(bar, outline_color);
      }
    }
    pass.end();
  }
  up_to_date_ = true;
}

}  // namespace tw::detail
