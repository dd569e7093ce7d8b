#pragma once

#include <array>
#include <cstdint>
#include <glm/common.hpp>
#include <glm/vec2.hpp>

namespace tw::detail {

/// A rectangle of whole pixels, measured from the picture's top left corner.
struct Rect {
  glm::ivec2 corner{0, 0};
  glm::ivec2 size{0, 0};

  /// From `low` up to, but not including, `high`.
  static Rect between(glm::ivec2 low, glm::ivec2 high) { return {low, high - low}; }

  bool empty() const { return size.x <= 0 || size.y <= 0; }
  bool contains(glm::ivec2 pixel) const {
    return pixel.x >= corner.x && pixel.y >= corner.y && pixel.x < corner.x + size.x && pixel.y < corner.y + size.y;
  }
  glm::ivec2 end() const { return corner + size; }
  std::int64_t area() const { return empty() ? 0 : std::int64_t{size.x} * size.y; }
  glm::vec2 half_size() const { return glm::vec2(size) / 2.0F; }
  glm::vec2 middle() const { return glm::vec2(corner) + half_size(); }
  Rect grown(int margin) const { return {corner - margin, size + 2 * margin}; }

  /// The lower left corner, from which OpenGL counts the pixels of a framebuffer that covers this.
  glm::ivec2 gl_origin() const { return {corner.x, corner.y + size.y}; }

  bool operator==(const Rect&) const = default;
};

/// The intersection of two rectangles.
inline Rect overlap(Rect a, Rect b) { return Rect::between(glm::max(a.corner, b.corner), glm::min(a.end(), b.end())); }

/// The smallest rectangle that holds the pixels of both.
inline Rect enclosing(Rect a, Rect b) {
  if (a.empty() || b.empty()) return a.empty() ? b : a;
  return Rect::between(glm::min(a.corner, b.corner), glm::max(a.end(), b.end()));
}

/// Four bars, `width` pixels wide, along the inside of `rect`. They overlap only if they fill it.
inline std::array<Rect, 4> bars_inside(Rect rect, int width) {
  const Rect hole = rect.grown(-width);
  return {overlap(rect, {rect.corner, {rect.size.x, width}}),
          overlap(rect, {{rect.corner.x, hole.end().y}, {rect.size.x, width}}),
          overlap(rect, {{rect.corner.x, hole.corner.y}, {width, hole.size.y}}),
          overlap(rect, {{hole.end().x, hole.corner.y}, {width, hole.size.y}})};
}

/// Converts `rect` to the window coordinates, with y up, of a framebuffer whose lower left corner is at `origin` in the
/// picture.
inline Rect to_window(Rect rect, glm::ivec2 origin) {
  return {{rect.corner.x - origin.x, origin.y - rect.corner.y - rect.size.y}, rect.size};
}

}  // namespace tw::detail
