// Fonts and text styles, for drawing text on a canvas:
//
//   const tw::TextStyle title{.font = tw::load_font("title.ttf"), .size = 40, .align = {0.5F, 0.5F}};
//   canvas.text(canvas.size() / 2.0F, "Game over", title);
//
// These are plain values, and any thread may call the functions.
#pragma once

#include <filesystem>
#include <glm/vec2.hpp>
#include <memory>
#include <string_view>

#include <tickwork/runtime/components.hpp>

namespace tw {

class Font;

namespace detail {
class Face;
const std::shared_ptr<const Face>& face_of(const Font& font);
}  // namespace detail

/// A typeface that can be drawn at any size. Copies share the same data. A default `Font` is the built-in pixel font,
/// which covers Latin-1, and whose dots fall on whole pixels at sizes of 16, 32 and so on.
class Font {
 public:
  static constexpr std::size_t max_file_bytes = std::size_t{1} << 28;

 private:
  friend Font load_font(const std::filesystem::path& file);
  friend const std::shared_ptr<const detail::Face>& detail::face_of(const Font& font);

  std::shared_ptr<const detail::Face> face_;
};

/// Reads a TrueType or OpenType font, or the first font of a collection. On failure it throws an error that names the
/// file and the cause.
Font load_font(const std::filesystem::path& file);

/// How `Canvas::text` lays out and colours a text.
struct TextStyle {
  Font font{};
  float size = 16;  ///< The font's em size, in points.
  Color color{};

  /// Which point of the text's box goes at its position, in fractions of the box: {0, 0} is the top left corner, and
  /// {0.5, 0.5} the middle. x also aligns the lines with each other.
  glm::vec2 align{0, 0};

  float wrap_width = 0;    ///< If positive, lines are broken to fit in this many points.
  float line_spacing = 1;  ///< A multiple of the font's own line spacing.
};

/// Returns the size in points of the box that `utf8` fills. The result is the same at any content scale.
glm::vec2 measure_text(std::string_view utf8, const TextStyle& style = {});

}  // namespace tw
