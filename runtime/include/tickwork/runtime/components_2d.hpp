// The components that a 2D view draws. An object is drawn if it has a Position and a Circle, Rectangle, Sprite or Text:
//
//   sim.spawn(tw::Position{512, 384, 0}, tw::Circle{20}, tw::Color{255, 200, 0}, tw::Layer{.order = 1});
//
// In 2D x runs right and y runs down, as the pixels of a picture do, and z is ignored. At a zoom of 1 a unit is a
// pixel. Rotation, Scale, Color and Parent work as in 3D, and the colour's alpha counts. A positive turn about z takes
// x towards y, which on the screen is clockwise.
//
// These are plain values, for any thread.
#pragma once

#include <algorithm>
#include <array>
#include <glm/vec2.hpp>
#include <string_view>

#include <tickwork/runtime/components.hpp>
#include <tickwork/runtime/error.hpp>

namespace tw {

/// A shape: a disc around the object's position. Blended.
struct Circle {
  float radius = 1;
};

/// A shape: a rectangle centred on the object's position. Blended.
struct Rectangle {
  glm::vec2 size{1, 1};  ///< Whole edges, not halves.
};

/// A picture that the display holds, cut into frames of one size, and named by a plain number. Zero names none.
struct Atlas {
  std::uint32_t id = 0;

  bool operator==(const Atlas&) const = default;
};

/// A shape: one frame of an atlas, centred on the object's position, with a unit to each of its pixels. The object's
/// colour tints it. Never blended: a change of frame or flip shows at once.
struct Sprite {
  Atlas atlas{};
  std::uint32_t frame = 0;  ///< Counted along the rows, from the top left. One past the last draws nothing.
  bool flip_x = false;
  bool flip_y = false;
};

/// A shape: lines of text in the built-in font, each character 7 units wide and 13 tall. The font has Latin-1, and
/// shows any other character as a question mark.
class Text {
 public:
  /// Which part of each line is at the object's x. The middle of all the lines is at its y.
  enum class Align : std::uint8_t { center, left, right };

  static constexpr std::size_t max_bytes = 126;

  Text() = default;

  /// Throws if `utf8` is longer than `max_bytes`.
  explicit Text(std::string_view utf8, Align align = Align::center)
      : size_(static_cast<std::uint8_t>(utf8.size())), align_(align) {
    if (utf8.size() > max_bytes) {
      throw Error("a Text holds " + std::to_string(max_bytes) + " bytes, and was given " + std::to_string(utf8.size()) +
                  "; share them among several objects");
    }
    std::ranges::copy(utf8, bytes_.begin());
  }

  std::string_view view() const { return {bytes_.data(), std::min<std::size_t>(size_, max_bytes)}; }
  Align align() const { return align_; }

  void describe_fields(Fields& field) const;

 private:
  std::array<char, max_bytes> bytes_{};
  std::uint8_t size_ = 0;
  Align align_ = Align::center;
};

/// Puts an object over or under others. One without it has these defaults. In 3D only `View::layers` looks at it.
struct Layer {
  /// Higher is on top. Within one order go rectangles, circles, sprites by atlas, and text, each by entity index.
  std::int32_t order = 0;

  /// How far the object follows the world as the camera pans. At 0 its position is from the middle of the view.
  float parallax = 1;

  /// Says that the object seldom changes. The orders that hold only such objects, from the lowest up, are drawn once
  /// and kept. A change is still seen by itself: this alters the cost, and never the picture.
  bool still = false;

  /// Moves it with the edges of the view: with no parallax, {-1, -1} makes its position one from the top left corner.
  glm::vec2 anchor{0, 0};

  bool operator==(const Layer&) const = default;
};

/// Cuts holes in a circle, a rectangle or a sprite. It is a grid of cells that is stretched over the shape, and turns
/// and flips with it. Being a component, it is edited in a tick and rewinds with it, and a thousand craters cost what
/// one does. Ground that can be dug is a row of sprites of `cells` pixels a side, each with one of these.
class Mask {
 public:
  static constexpr int cells = 64;  ///< Along each side. All start solid.

  /// Whether the shape shows in a cell, counted from the top left. Outside the grid it does not.
  constexpr bool solid(int x, int y) const { return holds(x, y) && (holes_[y] >> x & 1) == 0; }

  /// Outside the grid, it does nothing.
  constexpr void set(int x, int y, bool solid) {
    if (!holds(x, y)) return;
    const std::uint64_t bit = std::uint64_t{1} << x;
    holes_[y] = solid ? holes_[y] & ~bit : holes_[y] | bit;
  }

  /// Makes a hole of each cell whose middle is within `radius` of `center`. Both are in cells, from the top left
  /// corner.
  void cut(glm::vec2 center, float radius) {
    for (int y = 0; y < cells; ++y) {
      for (int x = 0; x < cells; ++x) {
        const glm::vec2 away = glm::vec2(x, y) + 0.5F - center;
        if (away.x * away.x + away.y * away.y <= radius * radius) set(x, y, false);
      }
    }
  }

  bool operator==(const Mask&) const = default;
  void describe_fields(Fields& field) const;

 private:
  static constexpr bool holds(int x, int y) { return x >= 0 && y >= 0 && x < cells && y < cells; }

  // A row each, with x = 0 in the lowest bit. Shaders read them as they are.
  std::array<std::uint64_t, cells> holes_{};
};

namespace detail {
// clang-format off
template <> inline constexpr Publish publish_as<Circle> = Publish::blended;
template <> inline constexpr Publish publish_as<Rectangle> = Publish::blended;
template <> inline constexpr Publish publish_as<Sprite> = Publish::latest;
template <> inline constexpr Publish publish_as<Text> = Publish::latest;
template <> inline constexpr Publish publish_as<Layer> = Publish::latest;
template <> inline constexpr Publish publish_as<Mask> = Publish::latest;
// clang-format on

extern TICKWORK_DESCRIPTION(Circle);
extern TICKWORK_DESCRIPTION(Rectangle);
extern TICKWORK_DESCRIPTION(Sprite);
extern TICKWORK_DESCRIPTION(Text);
extern TICKWORK_DESCRIPTION(Layer);
}  // namespace detail

}  // namespace tw
