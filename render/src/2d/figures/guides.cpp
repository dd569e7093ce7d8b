// The figures that are not objects: lines, the ring that marks one, and outlines.
#include <glm/geometric.hpp>

#include "2d/figures/figure.hpp"

namespace tw::detail {
namespace {

/// A dark rim on either side sets the ring off from a scene of any colour.
void add_ring(const Ring& ring, const Projection2D& projection, std::vector<Figure>& figures) {
  const glm::dvec2 center = projection.to_pixel(ring.center, ring.layer);
  const double radius = ring.pixels(static_cast<float>(projection.scale));
  const auto width = static_cast<std::uint32_t>(std::lround(ring.width));
  for (Figure band : {Figure{.color = {0, 0, 0, ring.color.a}, .frame = 2 * width, .shape = Shape::ring},
                      Figure{.color = ring.color, .frame = width, .shape = Shape::ring}}) {
    place_figure(band, center, {1, 0}, glm::dvec2(radius + band.frame / 2.0), projection.rect, false);
    if (!band.bounds.empty()) figures.push_back(band);
  }
}

}  // namespace

// A line is a thin rectangle. A slanted line is cut into slabs, so that it does not paint and damage all of its
// bounding box.
void add_line(glm::dvec2 from, glm::dvec2 to, double width, Color color, Rect clip, std::vector<Figure>& figures) {
  constexpr int slab_length = 32;
  const glm::dvec2 way = to - from;
  const double length = glm::length(way);
  if (!std::isnormal(length)) return;
  // A figure is made of floats, so what lies far outside the picture is cut off first.
  const double nearest = glm::dot(glm::dvec2(clip.middle()) - from, way) / length;
  const double begin = std::clamp(nearest - 65'536, 0.0, length);
  const double end = std::clamp(nearest + 65'536, 0.0, length);
  Figure line{.color = color};
  place_figure(line, from + way * ((begin + end) / 2 / length), way / length, {(end - begin) / 2, width / 2}, clip,
               false);
  if (line.bounds.empty()) return;

  const Rect whole = line.bounds;
  const int margin = static_cast<int>(std::ceil(width)) + 1;
  const int major = std::abs(way.x) >= std::abs(way.y) ? 0 : 1;
  const int minor = 1 - major;
  const auto across = [&](int at) {
    const double crossing = from[minor] + (at - from[major]) * way[minor] / way[major];
    return static_cast<int>(
        std::clamp<double>(crossing, whole.corner[minor] - 2 * margin, whole.end()[minor] + 2 * margin));
  };
  for (int start = whole.corner[major]; start < whole.end()[major]; start += slab_length) {
    const int first = across(start);
    const int last = across(start + slab_length);
    Rect slab;
    slab.corner[major] = start;
    slab.size[major] = slab_length;
    slab.corner[minor] = std::min(first, last) - margin;
    slab.size[minor] = std::abs(last - first) + 2 * margin + 1;
    line.bounds = overlap(slab, whole);
    if (!line.bounds.empty()) figures.push_back(line);
  }
}

void make_guides(const RenderView& view, const Projection2D& projection, const Extras& extras,
                 std::vector<Figure>& figures) {
  figures.clear();
  for (std::size_t i = 0; i + 1 < extras.lines.size(); i += 2) {
    add_line(projection.to_pixel(extras.lines[i].position), projection.to_pixel(extras.lines[i + 1].position), 1,
             extras.lines[i].color, projection.rect, figures);
  }
  if (extras.ring && view.layers.contains(extras.ring->layer.order)) add_ring(*extras.ring, projection, figures);
  if (view.border_width == 0) return;
  for (const Rect bar : bars_inside(projection.rect, view.border_width))
    figures.push_back(block(bar, view.border.with_alpha(255)));
}

}  // namespace tw::detail
