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
  glm::vec2 size{1, 1};  ///< Full edge lengths, not half extents.
};

/// The id of a texture atlas: a picture that the display holds, cut into frames of one size. Zero means no atlas.
struct Atlas {
  std::uint32_t id = 0;

  bool operator==(const Atlas&) const = default;
};

/// A shape: one frame of an atlas, centred on the object's position, at one unit per pixel. The object's colour tints
/// it. It is never blended, so a change of frame or flip shows at once.
struct Sprite {
  Atlas atlas{};
  std::uint32_t frame = 0;  ///< Counted row by row from the top left. A frame past the last draws nothing.
  bool flip_x = false;
  bool flip_y = false;
};

/// A shape: lines of text in the built-in font, each character 7 units wide and 13 tall. The font has Latin-1, and
/// shows any other character as a question mark.
class Text {
 public:
  /// Which part of each line is placed at the object's x. The block of lines is centred on the object's y.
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

/// An object's draw order and parallax. An object without a Layer has these defaults. In 3D, only `View::layers` uses
/// it.
struct Layer {
  /// Higher is on top. Within one order, rectangles are drawn first, then circles, then sprites by atlas, then text,
  /// each by entity index.
  std::int32_t order = 0;

  /// How much the object scrolls with the world as the camera pans. At 0 its position is relative to the middle of the
  /// view.
  float parallax = 1;

  /// A hint that the object seldom changes. From the lowest order up, orders that hold only still objects are drawn
  /// once and cached. Changes are detected anyway, so this affects the cost and never the picture.
  bool still = false;

  /// Attaches the object to an edge of the view. With no parallax, {-1, -1} makes its position relative to the top left
  /// corner.
  glm::vec2 anchor{0, 0};

  bool operator==(const Layer&) const = default;
};

/// Cuts holes in a circle, a rectangle or a sprite. The mask is a grid of cells that is stretched over the shape, and
/// rotates and flips with it. As a component, it is edited in a tick and rewinds with the world, and a thousand craters
/// cost the same as one. For destructible ground, use a row of sprites that are `cells` pixels square, each with a
/// mask.
class Mask {
 public:
  static constexpr int cells = 64;  ///< The number of cells along each side. All start solid.

  /// Whether the shape shows in a cell, counted from the top left. False outside the grid.
  constexpr bool solid(int x, int y) const { return holds(x, y) && (holes_[y] >> x & 1) == 0; }

  /// Makes a cell solid or a hole. Does nothing outside the grid.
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

  // One word for each row, with x = 0 in the lowest bit. Shaders read this layout directly.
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
