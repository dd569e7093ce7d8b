#include "2d/figures/figure.hpp"

#include <cmath>
#include <functional>

#include <tickwork/runtime/detail/interpolation.hpp>

#include "2d/figures/text_layout.hpp"

namespace tw::detail {
namespace {

/// Rotates `offset` from a figure's local axes to those of the picture.
glm::dvec2 along(glm::dvec2 axis, glm::dvec2 offset) {
  return axis * offset.x + glm::dvec2(-axis.y, axis.x) * offset.y;
}

template <class T>
std::size_t digest_of(const T& value) {
  static_assert(std::has_unique_object_representations_v<T>);
  return std::hash<std::string_view>{}({reinterpret_cast<const char*>(&value), sizeof(T)});
}

/// The shape columns of one chunk. If an object has several shapes, the first in this list wins.
struct ShapeColumns {
  ShapeColumns(const Batch& batch, std::size_t chunk)
      : texts(batch.column<Text>(chunk)),
        sprites(batch.column<Sprite>(chunk)),
        circles(batch.column<Circle>(chunk)),
        rectangles(batch.column<Rectangle>(chunk)) {}

  Column<Text> texts;
  Column<Sprite> sprites;
  Column<Circle> circles;
  Column<Rectangle> rectangles;
};

/// The extent of a shape around its object's position, in world units.
struct Extent {
  glm::vec2 half_size{0, 0};
  float shift = 0;  ///< The offset along x to the shape's middle.
  bool snaps = false;
};

/// Returns the extent of a row's shape, and sets the shape, atlas and frame of `figure`.
Extent read_shape(const ShapeColumns& shapes, std::size_t row, float alpha, std::span<const AtlasGrid> atlases,
                  Figure& figure) {
  if (shapes.texts) {
    const TextLayout layout(shapes.texts.to[row]);
    const glm::vec2 size = layout.size() * glm::vec2(font_grid.frame_size);
    figure.shape = Shape::text;
    return {size / 2.0F, size.x * (0.5F - layout.lead()), true};
  }
  if (shapes.sprites) {
    const Sprite& sprite = shapes.sprites.to[row];
    const AtlasGrid* grid = grid_of(sprite, atlases);
    if (!grid) return {};
    figure.shape = Shape::sprite;
    figure.atlas = sprite.atlas.id;
    figure.frame = sprite.frame;
    return {half_size_of(sprite, *grid), 0, !grid->smooth};
  }
  if (shapes.circles) {
    figure.shape = Shape::circle;
    return {glm::vec2(blend_linear(shapes.circles.from[row].radius, shapes.circles.to[row].radius, alpha))};
  }
  if (!shapes.rectangles) return {};
  return {blend_linear(shapes.rectangles.from[row].size, shapes.rectangles.to[row].size, alpha) / 2.0F};
}

/// The poses of one chunk.
class PoseColumns {
 public:
  PoseColumns(const FigureSource& source, const Batch& batch, std::size_t chunk)
      : source_(source),
        first_{&batch, chunk, 0},
        positions_(batch.column<Position>(chunk)),
        rotations_(batch.column<Rotation>(chunk)),
        scales_(batch.column<Scale>(chunk)),
        children_(batch.has<Parent>()) {}

  Pose operator[](std::size_t row) const {
    if (children_) return source_.locator.pose(source_.snapshot, Place{first_.batch, first_.chunk, row}, source_.alpha);
    if (!rotations_ && !scales_) {
      return {blend_linear<glm::vec3>(positions_.from[row], positions_.to[row], source_.alpha)};
    }
    const auto value = [row]<class T>(std::span<const T> values) { return values.empty() ? T{} : values[row]; };
    return blend({positions_.from[row], value(rotations_.from), value(scales_.from)},
                 {positions_.to[row], value(rotations_.to), value(scales_.to)}, source_.alpha);
  }

 private:
  const FigureSource& source_;
  Place first_;
  Column<Position> positions_;
  Column<Rotation> rotations_;
  Column<Scale> scales_;
  bool children_;
};

}  // namespace

glm::vec2 axis_of(const glm::quat& rotation) {
  const glm::vec2 axis(
      rotation.w * rotation.w + rotation.x * rotation.x - rotation.y * rotation.y - rotation.z * rotation.z,
      2 * (rotation.x * rotation.y + rotation.w * rotation.z));
  if (axis.y == 0 || std::abs(axis.y) < 1e-6F * std::abs(axis.x)) return {std::copysign(1.0F, axis.x), 0};
  if (std::abs(axis.x) < 1e-6F * std::abs(axis.y)) return {0, std::copysign(1.0F, axis.y)};
  return axis / std::sqrt(axis.x * axis.x + axis.y * axis.y);
}

Layer layer_at(Place place) {
  const Column<Layer> layers = place.batch->column<Layer>(place.chunk);
  return layers ? layers.to[place.row] : Layer{};
}

const AtlasGrid* grid_of(const Sprite& sprite, std::span<const AtlasGrid> atlases) {
  const std::uint32_t id = sprite.atlas.id;
  return id != font_atlas && id < atlases.size() && sprite.frame < atlases[id].frames ? &atlases[id] : nullptr;
}

glm::vec2 half_size_of(const Sprite& sprite, const AtlasGrid& grid) {
  return glm::vec2(grid.frame_size) * glm::vec2(sprite.flip_x ? -0.5F : 0.5F, sprite.flip_y ? -0.5F : 0.5F);
}

void place_figure(Figure& figure, glm::dvec2 center, glm::vec2 axis, glm::dvec2 half_size, Rect clip, bool snap) {
  const auto rotated_extent = [level = glm::dvec2(glm::abs(axis))](glm::dvec2 size) {
    return level.x * size + level.y * glm::dvec2(size.y, size.x);
  };
  if (snap && axis.x * axis.y == 0) {
    const glm::dvec2 reach = rotated_extent(glm::abs(half_size));
    const glm::dvec2 low = glm::floor(center - reach + 0.5);
    const glm::dvec2 high = glm::floor(center + reach + 0.5);
    center = (low + high) / 2.0;
    half_size = rotated_extent((high - low) / 2.0) * glm::sign(half_size);
  }
  figure.center = center;
  figure.axis = axis;
  figure.half_size = half_size;
  figure.bounds = {};

  // An edge fades out over the half pixel beyond it. This test also fails for NaN.
  constexpr double farthest = 1e15;
  const glm::dvec2 reach = rotated_extent(glm::abs(half_size) + 0.5);
  const double extent = std::abs(center.x) + std::abs(center.y) + reach.x + reach.y;
  if (!(extent < farthest) || std::abs(half_size.x * half_size.y) < 1e-8) return;
  const auto clipped = [&](glm::dvec2 at) { return glm::clamp(at, glm::dvec2(clip.corner), glm::dvec2(clip.end())); };
  figure.bounds = Rect::between(clipped(center - reach + 0.5), glm::ceil(clipped(center + reach - 0.5)));
}

bool has_figures(const Batch& batch) {
  return batch.has<Position>() && !batch.has<Hidden>() &&
         (batch.has<Text>() || batch.has<Sprite>() || batch.has<Circle>() || batch.has<Rectangle>());
}

void make_figures(const FigureSource& source, const Batch& batch, std::size_t chunk, std::vector<Figure>& figures) {
  const std::span<const Entity> entities = batch.column<Entity>(chunk).to;
  const std::span<const Layer> layers = batch.column<Layer>(chunk).to;
  const std::span<const Mask> masks = batch.column<Mask>(chunk).to;
  const Column<Color> colors = batch.column<Color>(chunk);
  const ShapeColumns shapes(batch, chunk);
  const PoseColumns poses(source, batch, chunk);
  const Projection2D& projection = source.projection;
  const glm::dvec2 usual_origin = projection.origin();

  figures.resize(entities.size());
  for (std::size_t row = 0; row < entities.size(); ++row) {
    const Layer layer = layers.empty() ? Layer{} : layers[row];
    if (!source.layers.contains(layer.order)) {
      figures[row] = {};
      continue;
    }
    Figure& figure = figures[row] = {.entity = entities[row], .order = layer.order, .still = layer.still};
    if (colors) figure.color = blend_color(colors.from[row], colors.to[row], source.alpha);
    const Extent extent = read_shape(shapes, row, source.alpha, source.atlases, figure);

    const Pose pose = poses[row];
    const glm::dvec2 scale = glm::dvec2(pose.scale.x, pose.scale.y) * projection.scale;
    const bool round = figure.shape == Shape::circle && masks.empty() && scale.x == scale.y;
    const glm::vec2 axis = round ? glm::vec2(1, 0) : axis_of(pose.rotation);
    const glm::dvec2 origin = layers.empty() ? usual_origin : projection.origin(layer);
    const glm::dvec2 at = origin + glm::dvec2(pose.position.x, pose.position.y) * projection.scale;
    place_figure(figure, at + along(axis, {extent.shift * scale.x, 0}), axis, glm::dvec2(extent.half_size) * scale,
                 projection.rect, extent.snaps);

    if (figure.bounds.empty() || figure.color.a == 0) {
      figure = {};
    } else if (shapes.texts) {
      figure.digest = digest_of(shapes.texts.to[row]);
    } else if (!masks.empty()) {
      figure.digest = digest_of(masks[row]);
    }
  }
}

glm::vec2 half_extent(Place place, std::span<const AtlasGrid> atlases) {
  Figure unused;
  const Extent extent = read_shape({*place.batch, place.chunk}, place.row, 1, atlases, unused);
  return glm::abs(extent.half_size) + glm::vec2(std::abs(extent.shift), 0);
}

void for_each_glyph(const Figure& whole, const Text& text, FunctionRef<void(const Figure&)> visit) {
  const TextLayout layout(text);
  const glm::dvec2 half_cell = glm::dvec2(whole.half_size) / glm::dvec2(layout.size());
  Figure sprite{.color = whole.color, .atlas = font_atlas, .shape = Shape::sprite};
  for (const TextLayout::Glyph& glyph : layout.glyphs()) {
    const glm::dvec2 offset = glm::dvec2(2.0F * glyph.cell + 1.0F - layout.size()) * half_cell;
    sprite.frame = glyph.latin1;
    place_figure(sprite, glm::dvec2(whole.center) + along(whole.axis, offset), whole.axis, half_cell, whole.bounds,
                 true);
    if (!sprite.bounds.empty()) visit(sprite);
  }
}

}  // namespace tw::detail
