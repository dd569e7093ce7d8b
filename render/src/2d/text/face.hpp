#pragma once

#include <glm/vec2.hpp>
#include <memory>
#include <mutex>
#include <span>
#include <string>
#include <unordered_map>
#include <vector>

// NOLINTBEGIN(readability-identifier-naming)
struct FT_LibraryRec_;
struct FT_FaceRec_;
// NOLINTEND(readability-identifier-naming)

namespace tw::detail {

/// One character of a text, with its glyph and metrics. Lengths are in ems.
struct ShapedGlyph {
  /// The glyph of a character that the font lacks.
  static constexpr std::uint32_t missing = 0;

  char32_t code = 0;
  std::uint32_t glyph = missing;
  float advance = 0;
  float kerning = 0;  ///< Added to the gap before it.
};

/// How much of each pixel a glyph covers, row by row from the top.
struct GlyphBitmap {
  glm::ivec2 corner{0, 0};  ///< From the pen on the baseline, with y down.
  glm::ivec2 size{0, 0};
  std::vector<std::uint8_t> coverage{};
};

/// A font file, through FreeType. Any thread: a lock guards the face, which FreeType changes as it reads it.
class Face {
 public:
  /// Throws with the cause if the font is unusable. With `hinted`, heights are fitted to whole pixels. Widths never
  /// change.
  Face(std::string bytes, bool hinted);

  /// The distances in ems from the top of a line to its baseline, to its bottom, and to the top of the next line.
  float ascent() const { return ascent_; }
  float height() const { return height_; }
  float line_pitch() const { return line_pitch_; }

  /// Fills in the glyph, advance and kerning of each character from its code.
  void shape(std::span<ShapedGlyph> letters) const;

  /// Draws a glyph with `size` pixels to the em, `shift` of a pixel to the right of the pen.
  GlyphBitmap rasterise(std::uint32_t glyph, float size, float shift) const;

 private:
  struct Close {
    void operator()(FT_LibraryRec_* library) const;
  };

  ShapedGlyph look_up(char32_t code) const;

  std::string bytes_;
  bool hinted_;
  std::unique_ptr<FT_LibraryRec_, Close> library_;
  FT_FaceRec_* face_ = nullptr;  // The library owns it.
  float ascent_ = 0;
  float height_ = 0;
  float line_pitch_ = 0;

  mutable std::mutex mutex_;
  mutable std::unordered_map<char32_t, ShapedGlyph> known_;
};

}  // namespace tw::detail
