#include "2d/canvas/canvas_tessellator.hpp"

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

/// Rounds a line's width to whole pixels. Any positive width gives at least one.
int whole_width(double pixels) { return pixels > 0 ? static_cast<int>(std::clamp(std::round(pixels), 1.0, 1e5)) : 0; }

std::optional<glm::dvec2> pixel_of_pin(const CanvasOrigin& origin, const RenderView& view,
                                       const CanvasFrame& canvas_frame) {
  if (origin.pin == CanvasOrigin::Pin::place) return view.to_pixel(origin.place);
  if (!canvas_frame.frame.snapshot) return std::nullopt;
  const Snapshot& snapshot = *canvas_frame.frame.snapshot;
  const std::optional<Place> place = canvas_frame.locator.find(snapshot, origin.entity);
  if (!place || !place->batch->has<Position>()) return std::nullopt;
  return view.to_pixel(canvas_frame.locator.pose(snapshot, *place, canvas_frame.frame.alpha).position + origin.place,
                       layer_at(*place));
}

}  // namespace

void CanvasTessellator::Pen::add(const Figure& figure) const {
  if (!figure.bounds.empty() && figure.color.a > 0) figures->push_back(figure);
}

std::span<const std::vector<Figure>> CanvasTessellator::tessellate(const CanvasCommands& commands,
                                                                   const CanvasFrame& canvas_frame) {
  figures_.resize(canvas_frame.views.size() + 1);
  for (std::vector<Figure>& figures : figures_) figures.clear();

  const CanvasOrigin* origin = nullptr;
  Pen pen;
  for (const CanvasCommand& command : commands.list) {
    if (!origin || *origin != command.origin) pen = pen_for(command.origin, canvas_frame);
    origin = &command.origin;
    if (!pen.figures) continue;
    const auto draw_shape = [&]<class Shape>(const Shape& shape) {
      if constexpr (std::is_same_v<Shape, TextCommand>) {
        draw(pen, shape, commands);
      } else if constexpr (std::is_same_v<Shape, SpriteCommand>) {
        draw(pen, shape, canvas_frame.atlases);
      } else {
        draw(pen, shape);
      }
    };
    std::visit(draw_shape, command.shape);
  }
  return figures_;
}

// The origin is rounded instead of each shape, so that a pinned drawing moves as one and keeps its size.
CanvasTessellator::Pen CanvasTessellator::pen_for(const CanvasOrigin& origin, const CanvasFrame& canvas_frame) {
  Pen pen{.figures = &figures_.back(), .scale = canvas_frame.scale, .clip = {{0, 0}, canvas_frame.size}};
  if (!origin.view && origin.pin == CanvasOrigin::Pin::none) return pen;

  const auto view = std::ranges::find(canvas_frame.views, origin.view.value_or(ViewId::main), &RenderView::id);
  if (view == canvas_frame.views.end()) return {};
  if (origin.view) pen.figures = &figures_[view - canvas_frame.views.begin()];
  pen.clip = view->inside();
  pen.origin = view->projection.rect.corner;
  if (pen.clip.empty()) return {};
  if (origin.pin == CanvasOrigin::Pin::none) return pen;

  const std::optional<glm::dvec2> pixel = pixel_of_pin(origin, *view, canvas_frame);
  if (!pixel) return {};
  pen.origin = nearest_pixel(*pixel);
  return pen;
}

void CanvasTessellator::draw(const Pen& pen, const RectCommand& command) {
  const int width = whole_width(command.outline_width.value_or(0) * pen.scale);
  const Rect rect =
      pixels_between(pen.to_pixel(command.corner), pen.to_pixel(command.corner + command.size), pen.clip.grown(width));
  if (!command.outline_width || rect.grown(-width).empty()) {
    pen.add(block(overlap(rect, pen.clip), command.color));
    return;
  }
  for (const Rect bar : bars_inside(rect, width)) pen.add(block(overlap(bar, pen.clip), command.color));
}

void CanvasTessellator::draw(const Pen& pen, const LineCommand& command) {
  const glm::dvec2 from = pen.to_pixel(command.from);
  const glm::dvec2 to = pen.to_pixel(command.to);
  const double width = std::min(command.width * pen.scale, 1e5);
  if (!(width > 0) || command.color.a == 0) return;
  if (from.x != to.x && from.y != to.y) {
    add_line(from, to, width, command.color, pen.clip, *pen.figures);
    return;
  }
  const glm::dvec2 across =
      (from.y == to.y ? glm::dvec2(0, 0.5) : glm::dvec2(0.5, 0)) * static_cast<double>(whole_width(width));
  pen.add(block(pixels_between(from - across, to + across, pen.clip), command.color));
}

void CanvasTessellator::draw(const Pen& pen, const CircleCommand& command) {
  if (!(command.radius > 0)) return;
  Figure disc{.color = command.color, .shape = Shape::circle};
  place_figure(disc, pen.to_pixel(command.center), {1, 0}, glm::dvec2(command.radius * pen.scale), pen.clip, false);
  pen.add(disc);
}

void CanvasTessellator::draw(const Pen& pen, const SpriteCommand& command, std::span<const AtlasGrid> atlases) {
  const auto& [center, sprite, style] = command;
  const AtlasGrid* grid = grid_of(sprite, atlases);
  if (!grid) return;
  Figure figure{.color = style.tint, .atlas = sprite.atlas.id, .frame = sprite.frame, .shape = Shape::sprite};
  place_figure(figure, pen.to_pixel(center), axis_of(glm::angleAxis(style.angle, glm::vec3(0, 0, 1))),
               glm::dvec2(half_size_of(sprite, *grid) * style.scale) * pen.scale, pen.clip, !grid->smooth);
  pen.add(figure);
}

void CanvasTessellator::draw(const Pen& pen, const TextCommand& command, const CanvasCommands& commands) {
  const TextStyle& style = commands.styles[command.style];
  paragraph_.lay_out(std::string_view(commands.text).substr(command.first_byte, command.bytes), style);
  const double reach = 2 * style.size * pen.scale;  // No glyph's ink is farther from its pen.
  const auto is_near_clip = [&](glm::dvec2 at) {
    return glm::all(glm::greaterThan(at + reach, glm::dvec2(pen.clip.corner))) &&
           glm::all(glm::lessThan(at - reach, glm::dvec2(pen.clip.end())));
  };
  for (const Paragraph::Line& line : paragraph_.lines()) {
    const glm::dvec2 start = nearest_pixel(pen.to_pixel(command.position + line.start));
    for (const Paragraph::Glyph& glyph : paragraph_.glyphs_of(line)) {
      const glm::dvec2 at = start + glm::dvec2(glyph.x * pen.scale, 0);
      if (is_near_clip(at)) draw_glyph(pen, style, glyph.index, at);
    }
  }
}

void CanvasTessellator::draw_glyph(const Pen& pen, const TextStyle& style, std::uint32_t glyph, glm::dvec2 at) {
  constexpr double largest_with_phases = 64;  // In larger text, half a pixel of error in a gap does not show.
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
  place_figure(figure, corner + half_size, {1, 0}, half_size, pen.clip, false);
  pen.add(figure);
}

}  // namespace tw::detail
