#pragma once

#include <tickwork/render/font.hpp>

#include "2d/text/face.hpp"

namespace tw::detail {

/// Lays out the glyphs of a text, in points. Pixels play no part, so lines break the same way at any content scale.
class Paragraph {
 public:
  struct Glyph {
    std::uint32_t index;
    float x;  ///< From the start of its line.
  };

  struct Line {
    glm::vec2 start;  ///< On its baseline, from the text's position.
    float width;
    std::size_t first_glyph;
    std::size_t glyph_count;
  };

  /// Replaces the layout, reusing its memory. A font size that is not positive and finite gives no lines.
  void lay_out(std::string_view utf8, const TextStyle& style);

  glm::vec2 size() const { return size_; }
  std::span<const Line> lines() const { return lines_; }

  /// The glyphs of a line, without its spaces.
  std::span<const Glyph> glyphs_of(const Line& line) const {
    return std::span(glyphs_).subspan(line.first_glyph, line.glyph_count);
  }

 private:
  void decode(std::string_view utf8);
  float advance(float pen, std::size_t index, std::size_t first_of_line) const;
  std::size_t end_of_line(std::size_t first, float width) const;
  void add_line(std::size_t first, std::size_t end, float em, bool wrapped);

  std::string valid_utf8_;
  std::vector<ShapedGlyph> letters_;
  float space_ = 0;  // The width of a space, in ems.
  std::vector<Glyph> glyphs_;
  std::vector<Line> lines_;
  glm::vec2 size_{0, 0};
};

}  // namespace tw::detail
