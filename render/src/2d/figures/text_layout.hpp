#pragma once

#include <array>
#include <span>

#include <tickwork/runtime/components_2d.hpp>

namespace tw::detail {

/// Where the characters of a `Text` go, on a grid with a cell for each.
class TextLayout {
 public:
  struct Glyph {
    glm::vec2 cell;  ///< From the top left of the grid. A centred line may start in the middle of a cell.
    std::uint8_t latin1;
  };

  explicit TextLayout(const Text& text);

  /// The length of the longest line and the number of lines, in cells.
  glm::vec2 size() const { return size_; }

  /// How much of the grid's width lies to the left of the object's position.
  float lead() const { return lead_; }

  /// The glyphs, without the spaces.
  std::span<const Glyph> glyphs() const { return std::span(glyphs_).first(count_); }

 private:
  std::array<Glyph, Text::max_bytes> glyphs_;
  std::size_t count_ = 0;
  glm::vec2 size_{0, 0};
  float lead_;
};

}  // namespace tw::detail
