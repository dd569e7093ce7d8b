#include "2d/text/face.hpp"

#include <fmt/format.h>
#include <ft2build.h>
#include FT_FREETYPE_H
#include FT_ADVANCES_H
#include FT_OUTLINE_H

#include <algorithm>
#include <cmath>

#include <tickwork/runtime/error.hpp>

namespace tw::detail {
namespace {

constexpr float box_advance = 0.6F;

/// FreeType counts lengths in 64ths of a pixel.
FT_Pos to_64ths(float pixels) { return std::lround(pixels * 64); }

/// A damaged outline may be of any size, and could exceed the largest texture that a driver must support.
bool fits_a_texture(const FT_Outline& outline) {
  FT_BBox bounds{};
  FT_Outline_Get_CBox(&outline, &bounds);
  return std::max(bounds.xMax - bounds.xMin, bounds.yMax - bounds.yMin) < to_64ths(8000);
}

/// Draws the box for a missing character. A font's own .notdef glyph is often blank.
GlyphBitmap draw_box(float size) {
  const auto pixels = [size](float ems, int least) {
    return std::max(static_cast<int>(std::lround(ems * size)), least);
  };
  const glm::ivec2 sides(pixels(box_advance - 0.16F, 3), pixels(0.6F, 3));
  const int stroke = pixels(0.05F, 1);
  GlyphBitmap box{{pixels(0.08F, 0), -sides.y}, sides};
  for (int y = 0; y < sides.y; ++y) {
    for (int x = 0; x < sides.x; ++x)
      box.coverage.push_back(std::min({x, y, sides.x - 1 - x, sides.y - 1 - y}) < stroke ? 255 : 0);
  }
  return box;
}

}  // namespace

void Face::Close::operator()(FT_LibraryRec_* library) const { FT_Done_FreeType(library); }

Face::Face(std::string bytes, bool hinted) : bytes_(std::move(bytes)), hinted_(hinted) {
  if (bytes_.empty()) throw Error("it is empty");
  FT_Library library = nullptr;
  if (FT_Init_FreeType(&library) != 0) throw Error("there is not enough memory to start FreeType");
  library_.reset(library);
  const FT_Error failure = FT_New_Memory_Face(library, reinterpret_cast<const FT_Byte*>(bytes_.data()),
                                              static_cast<FT_Long>(bytes_.size()), 0, &face_);
  if (failure != 0) {
    throw Error(fmt::format(
        "it is not a TrueType or OpenType font, or it is cut short or damaged (FreeType's error {:#x})", failure));
  }
  if (!FT_IS_SCALABLE(face_) || face_->units_per_EM == 0)
    throw Error("it has no outlines, as a font of bitmaps or a damaged one has none; use one that can be scaled");
  if (face_->num_charmaps == 0) throw Error("it does not say which glyph is which character; use the whole font");
  if (!face_->charmap) FT_Set_Charmap(face_, face_->charmaps[0]);

  const auto in_ems = [this](int units) { return static_cast<float>(units) / static_cast<float>(face_->units_per_EM); };
  // Some fonts give the descender as a positive number, and some give no heights at all.
  ascent_ = face_->ascender > 0 ? in_ems(face_->ascender) : 1;
  height_ = ascent_ + in_ems(std::abs(face_->descender));
  line_pitch_ = std::max(in_ems(face_->height), height_);
}

ShapedGlyph Face::look_up(char32_t code) const {
  constexpr char32_t symbol_page = 0xF000;  // Where a symbol font keeps its characters.
  FT_UInt glyph = FT_Get_Char_Index(face_, code);
  if (glyph == 0 && code <= 0xFF && face_->charmap && face_->charmap->encoding == FT_ENCODING_MS_SYMBOL)
    glyph = FT_Get_Char_Index(face_, symbol_page + code);
  FT_Fixed advance = 0;
  if (glyph == 0 || FT_Get_Advance(face_, glyph, FT_LOAD_NO_SCALE, &advance) != 0)
    return {code, ShapedGlyph::missing, box_advance};
  return {code, glyph, static_cast<float>(advance) / static_cast<float>(face_->units_per_EM)};
}

void Face::shape(std::span<ShapedGlyph> letters) const {
  const std::scoped_lock lock(mutex_);
  std::uint32_t before = ShapedGlyph::missing;
  for (ShapedGlyph& letter : letters) {
    const auto [entry, is_new] = known_.try_emplace(letter.code);
    if (is_new) entry->second = look_up(letter.code);
    letter = entry->second;
    FT_Vector kerning{};
    if (FT_HAS_KERNING(face_) && before != ShapedGlyph::missing && letter.glyph != ShapedGlyph::missing)
      FT_Get_Kerning(face_, before, letter.glyph, FT_KERNING_UNSCALED, &kerning);
    letter.kerning = static_cast<float>(kerning.x) / static_cast<float>(face_->units_per_EM);
    before = letter.glyph;
  }
}

GlyphBitmap Face::rasterise(std::uint32_t glyph, float size, float shift) const {
  const std::scoped_lock lock(mutex_);
  FT_GlyphSlot slot = face_->glyph;
  const FT_Int32 flags = FT_LOAD_NO_BITMAP | (hinted_ ? FT_LOAD_TARGET_LIGHT : FT_LOAD_NO_HINTING);
  if (glyph == ShapedGlyph::missing || FT_Set_Char_Size(face_, 0, to_64ths(size), 72, 72) != 0 ||
      FT_Load_Glyph(face_, glyph, flags) != 0 || slot->format != FT_GLYPH_FORMAT_OUTLINE ||
      !fits_a_texture(slot->outline)) {
    return draw_box(size);
  }
  FT_Outline_Translate(&slot->outline, to_64ths(shift), 0);
  if (FT_Render_Glyph(slot, FT_RENDER_MODE_NORMAL) != 0) return draw_box(size);

  const FT_Bitmap& rows = slot->bitmap;
  GlyphBitmap bitmap{{slot->bitmap_left, -slot->bitmap_top}, {rows.width, rows.rows}};
  for (std::ptrdiff_t y = 0; y < bitmap.size.y; ++y) {
    const std::uint8_t* row = rows.buffer + y * rows.pitch;
    bitmap.coverage.insert(bitmap.coverage.end(), row, row + rows.width);
  }
  return bitmap;
}

}  // namespace tw::detail
