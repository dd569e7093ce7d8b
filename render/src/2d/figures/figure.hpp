// A 2D object as one frame of one view shows it. No OpenGL here.
#pragma once

#include <array>
#include <vector>

#include <tickwork/runtime/components_2d.hpp>
#include <tickwork/runtime/detail/function_ref.hpp>
#include <tickwork/runtime/locator.hpp>

#include "shared/render_view.hpp"

namespace tw::detail {

/// How an atlas is cut up.
struct AtlasGrid {
  glm::ivec2 frame_size{0, 0};
  std::uint32_t columns = 0;
  std::uint32_t frames = 0;
  bool smooth = false;
};

/// The built-in font is the atlas that no sprite can name. Its frames are Latin-1's characters.
inline constexpr std::uint32_t font_atlas = 0;
inline constexpr AtlasGrid font_grid{.frame_size = {7, 13}, .columns = 16, .frames = 256};

/// Within a layer, shapes are drawn in this order. A block is a rectangle of whole pixels, and a glyph is one character
/// of a font.
enum class Shape : std::uint8_t { rectangle, circle, sprite, text, ring, block, glyph };

/// Everything that decides which pixels an object paints, and how. Equal figures look the same, so comparing figures is
/// enough to find the damage. An invisible object is `Figure{}`.
struct Figure {
  Rect bounds;                ///< No pixel outside is touched.
  glm::vec2 center{0, 0};     ///< In pixels.
  glm::vec2 axis{1, 0};       ///< The direction of its local x axis.
  glm::vec2 half_size{0, 0};  ///< In pixels, along its own axes, and negative where it is mirrored.
  Color color;
  Entity entity;
  std::int32_t order = 0;
  std::uint32_t atlas = 0;  ///< For a glyph, its page.
  std::uint32_t frame = 0;  ///< A sprite's frame, a glyph's slot, or a ring's width in pixels.
  Shape shape = Shape::rectangle;
  bool still = false;
  std::size_t digest = 0;  ///< A hash of its text or its mask.

  bool operator==(const Figure&) const = default;
};

/// Whether a 2D view draws the objects of `batch`.
bool has_figures(const Batch& batch);

inline Place place_in(const Batch& batch, std::size_t index) {
  return {&batch, index / Batch::rows_per_chunk, index % Batch::rows_per_chunk};
}

/// Returns the object's layer, or the default layer if it has none.
Layer layer_at(Place place);

/// Returns the grid of a sprite's atlas, or null if the atlas or the frame does not exist.
const AtlasGrid* grid_of(const Sprite& sprite, std::span<const AtlasGrid> atlases);

/// Returns half a sprite's size in atlas pixels, negative along an axis that is flipped.
glm::vec2 half_size_of(const Sprite& sprite, const AtlasGrid& grid);

/// Returns the x axis after `rotation`, as seen along z. Multiples of a quarter turn are made exact.
glm::vec2 axis_of(const glm::quat& rotation);

/// What figures are made from, besides their own components.
struct FigureSource {
  const Snapshot& snapshot;
  float alpha;
  const Projection2D& projection;
  const LayerMask& layers;
  std::span<const AtlasGrid> atlases;  ///< By id.
  Locator& locator;
};

/// Replaces `figures` with one for each row of a chunk.
void make_figures(const FigureSource& source, const Batch& batch, std::size_t chunk, std::vector<Figure>& figures);

/// Half the size of the 2D shape of the object at `place`, in units and before it is scaled. Zero if it has none.
glm::vec2 half_extent(Place place, std::span<const AtlasGrid> atlases);

/// Calls `visit` with a sprite for each visible character of `text`, whose figure is `whole`.
void for_each_glyph(const Figure& whole, const Text& text, FunctionRef<void(const Figure&)> visit);

/// Replaces `figures` with what a 2D view shows over its objects: lines, the ring and the border.
void make_guides(const RenderView& view, const Projection2D& projection, const Extras& extras,
                 std::vector<Figure>& figures);

/// Appends a line, `width` pixels wide, as far as it is within `clip`.
void add_line(glm::dvec2 from, glm::dvec2 to, double width, Color color, Rect clip, std::vector<Figure>& figures);

inline Figure block(Rect rect, Color color) {
  return {
      .bounds = rect, .center = rect.middle(), .half_size = rect.half_size(), .color = color, .shape = Shape::block};
}

/// Sets the centre, axis, size and bounds of `figure`, clipped to `clip`. With `snap`, an axis-aligned figure has its
/// edges moved to whole pixels, so that it stays sharp and meets its neighbours.
void place_figure(Figure& figure, glm::dvec2 center, glm::vec2 axis, glm::dvec2 half_size, Rect clip, bool snap);

}  // namespace tw::detail
