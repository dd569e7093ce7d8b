// Text in a font of the app's own:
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

/// A typeface, at any size. Copies share it. The default is the built-in one, which has Latin-1 and is made of square
/// dots: they fall on whole pixels at sizes of 16, 32 and so on.
class Font {
 public:
  static constexpr std::size_t max_file_bytes = std::size_t{1} << 28;

 private:
  friend Font load_font(const std::filesystem::path& file);
  friend const std::shared_ptr<const detail::Face>& detail::face_of(const Font& font);

  std::shared_ptr<const detail::Face> face_;
};

/// Reads a TrueType or OpenType font, or the first of a collection. Throws with the file's name and the cause.
Font load_font(const std::filesystem::path& file);

struct TextStyle {
  Font font{};
  float size = 16;  ///< Of the font's em, in points.
  Color color{};

  /// Which point of the text's box goes at its position, in fractions of the box: {0, 0} is the top left corner, and
  /// {0.5, 0.5} the middle. x also aligns the lines with each other.
  glm::vec2 align{0, 0};

  float wrap_width = 0;    ///< If positive, lines are broken to fit in this many points.
  float line_spacing = 1;  ///< Times the font's own.
};

/// The size in points of the box that `utf8` fills. It is the same at any content scale.
glm::vec2 measure_text(std::string_view utf8, const TextStyle& style = {});

}  // namespace tw
