#include "2d/canvas/sketcher.hpp"

#include <algorithm>
#include <cmath>
#include <glm/gtc/quaternion.hpp>

namespace tw::detail {
namespace {

glm::dvec2 nearest_pixel(glm::dvec2 at) { return glm::floor(at + 0.5); }

/// The whole pixels between two corners, as far as they are within `reach`. None if a corner is NaN.
Rect pixels_between(glm::dvec2 a, glm::dvec2 b, Rect reach) {
  if (glm::any(glm::isnan(a)) || glm::any(glm::isnan(b))) return {};
  const auto within = [&](glm::dvec2 at) {
    return nearest_pixel(glm::clamp(at, glm::dvec2(reach.corner), glm::dvec2(reach.end())));
  };
  return Rect::between(within(glm::min(a, b)), within(glm::max(a, b)));
}

/// A line that has any width has a pixel.
int whole_width(double pixels) { return pixels > 0 ? static_cast<int>(std::clamp(std::round(pixels), 1.0, 1e5)) : 0; }

std::optional<glm::dvec2> pixel_of_pin(const CanvasOrigin& origin, const RenderView& view, const SketchGround& ground) {
  if (origin.pin == CanvasOrigin::Pin::place) return view.to_pixel(origin.place);
  if (!ground.frame.snapshot) return std::nullopt;
  const Snapshot& snapshot = *ground.frame.snapshot;
  const std::optional<Place> place = ground.locator.find(snapshot, origin.entity);
  if (!place || !place->batch->has<Position>()) return std::nullopt;
  return view.to_pixel(ground.locator.pose(snapshot, *place, ground.frame.alpha).position + origin.place,
                       layer_at(*place));
}

}  // namespace

void Sketcher::Pen::add(const Figure& figure) const {
  if (!figure.bounds.empty() && figure.color.a > 0) figures->push_back(figure);
}

std::span<const std::vector<Figure>> Sketcher::sketch(const Strokes& strokes, const SketchGround& ground) {
  figures_.resize(ground.views.size() + 1);
  for (std::vector<Figure>& figures : figures_) figures.clear();

  const CanvasOrigin* origin = nullptr;
  Pen pen;
  for (const Stroke& stroke : strokes.list) {
    if (!origin || *origin != stroke.origin) pen = pen_for(stroke.origin, ground);
    origin = &stroke.origin;
    if (!pen.figures) continue;
    const auto draw_shape = [&]<class Shape>(const Shape& shape) {
      if constexpr (std::is_same_v<Shape, TextStroke>) {
        draw(pen, shape, strokes);
      } else if constexpr (std::is_same_v<Shape, SpriteStroke>) {
        draw(pen, shape, ground.atlases);
      } else {
        draw(pen, shape);
      }
    };
    std::visit(draw_shape, stroke.shape);
  }
  return figures_;
}

// The origin is rounded, and not each stroke, so that what is pinned moves as one and keeps its size.
Sketcher::Pen Sketcher::pen_for(const CanvasOrigin& origin, const SketchGround& ground) {
  Pen pen{.figures = &figures_.back(), .scale = ground.scale, .clip = {{0, 0}, ground.size}};
  if (!origin.view && origin.pin == CanvasOrigin::Pin::none) return pen;

  const auto view = std::ranges::find(ground.views, origin.view.value_or(ViewId::main), &RenderView::id);
  if (view == ground.views.end()) return {};
  if (origin.view) pen.figures = &figures_[view - ground.views.begin()];
  pen.clip = view->inside();
  pen.origin = view->projection.rect.corner;
  if (pen.clip.empty()) return {};
  if (origin.pin == CanvasOrigin::Pin::none) return pen;

  const std::optional<glm::dvec2> pixel = pixel_of_pin(origin, *view, ground);
  if (!pixel) return {};
  pen.origin = nearest_pixel(*pixel);
  return pen;
}

void Sketcher::draw(const Pen& pen, const RectStroke& stroke) {
  const int width = whole_width(stroke.outline_width.value_or(0) * pen.scale);
  const Rect rect =
      pixels_between(pen.to_pixel(stroke.corner), pen.to_pixel(stroke.corner + stroke.size), pen.clip.grown(width));
  if (!stroke.outline_width || rect.grown(-width).empty()) {
    pen.add(block(overlap(rect, pen.clip), stroke.color));
    return;
  }
  for (const Rect bar : bars_inside(rect, width)) pen.add(block(overlap(bar, pen.clip), stroke.color));
}

void Sketcher::draw(const Pen& pen, const LineStroke& stroke) {
  const glm::dvec2 from = pen.to_pixel(stroke.from);
  const glm::dvec2 to = pen.to_pixel(stroke.to);
  const double width = std::min(stroke.width * pen.scale, 1e5);
  if (!(width > 0) || stroke.color.a == 0) return;
  if (from.x != to.x && from.y != to.y) {
    add_line(from, to, width, stroke.color, pen.clip, *pen.figures);
    return;
  }
  const glm::dvec2 across =
      (from.y == to.y ? glm::dvec2(0, 0.5) : glm::dvec2(0.5, 0)) * static_cast<double>(whole_width(width));
  pen.add(block(pixels_between(from - across, to + across, pen.clip), stroke.color));
}

void Sketcher::draw(const Pen& pen, const CircleStroke& stroke) {
  if (!(stroke.radius > 0)) return;
  Figure disc{.color = stroke.color, .shape = Shape::circle};
  position(disc, pen.to_pixel(stroke.center), {1, 0}, glm::dvec2(stroke.radius * pen.scale), pen.clip, false);
  pen.add(disc);
}

void Sketcher::draw(const Pen& pen, const SpriteStroke& stroke, std::span<const AtlasGrid> atlases) {
  const auto& [center, sprite, style] = stroke;
  const AtlasGrid* grid = grid_of(sprite, atlases);
  if (!grid) return;
  Figure figure{.color = style.tint, .atlas = sprite.atlas.id, .frame = sprite.frame, .shape = Shape::sprite};
  position(figure, pen.to_pixel(center), axis_of(glm::angleAxis(style.angle, glm::vec3(0, 0, 1))),
           glm::dvec2(half_size_of(sprite, *grid) * style.scale) * pen.scale, pen.clip, !grid->smooth);
  pen.add(figure);
}

void Sketcher::draw(const Pen& pen, const TextStroke& stroke, const Strokes& strokes) {
  const TextStyle& style = strokes.styles[stroke.style];
  paragraph_.lay_out(std::string_view(strokes.text).substr(stroke.first_byte, stroke.bytes), style);
  const double reach = 2 * style.size * pen.scale;  // No glyph's ink is farther from its pen.
  const auto is_near_clip = [&](glm::dvec2 at) {
    return glm::all(glm::greaterThan(at + reach, glm::dvec2(pen.clip.corner))) &&
           glm::all(glm::lessThan(at - reach, glm::dvec2(pen.clip.end())));
  };
  for (const Paragraph::Line& line : paragraph_.lines()) {
    const glm::dvec2 start = nearest_pixel(pen.to_pixel(stroke.position + line.start));
    for (const Paragraph::Glyph& glyph : paragraph_.glyphs_of(line)) {
      const glm::dvec2 at = start + glm::dvec2(glyph.x * pen.scale, 0);
      if (is_near_clip(at)) draw_glyph(pen, style, glyph.index, at);
    }
  }
}

void Sketcher::draw_glyph(const Pen& pen, const TextStyle& style, std::uint32_t glyph, glm::dvec2 at) {
  constexpr double largest_with_phases = 64;  // In larger text, half a pixel more or less of a gap does not show.
  const double size = style.size * pen.scale;
  if (size < 1) return;
  const double steps = size <= largest_with_phases ? GlyphAtlas::phases : 1;
  const double x = std::round(at.x * steps) / steps;
  const auto phase = static_cast<int>((x - std::floor(x)) * GlyphAtlas::phases);
  const double drawn_size = std::min<double>(size, GlyphAtlas::max_size);
  const std::uint32_t number = glyphs_.find(face_of(style.font), glyph, static_cast<float>(drawn_size), phase);

  const GlyphAtlas::Slot& slot = glyphs_[number];
  const double stretch = size / drawn_size;
  const glm::dvec2 half_size = glm::dvec2(slot.texels.size) * (stretch / 2);
  const glm::dvec2 corner = glm::dvec2(std::floor(x), at.y) + glm::dvec2(slot.corner) * stretch;
  Figure figure{.color = style.color, .atlas = slot.page, .frame = number, .shape = Shape::glyph};
  position(figure, corner + half_size, {1, 0}, half_size, pen.clip, false);
  pen.add(figure);
}

}  // namespace tw::detail
