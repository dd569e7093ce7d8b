#include "2d/text/glyph_atlas.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <utility>

namespace tw::detail {

void GlyphAtlas::begin_frame() {
  constexpr std::size_t face_budget = 256;
  // The first frame after the atlas is emptied shows how many pages one frame needs.
  if (std::exchange(just_emptied_, false)) page_budget_ = std::max(least_page_budget, 2 * pages_.size());
  if (pages_.size() <= page_budget_ && faces_.size() <= face_budget) return;
  numbers_.clear();
  faces_.clear();
  slots_.clear();
  pages_.clear();
  just_emptied_ = true;
  ++version_;
}

std::uint32_t GlyphAtlas::find(const std::shared_ptr<const Face>& face, std::uint32_t glyph, float size, int phase) {
  const auto in_64ths = static_cast<std::uint64_t>(std::lround(size * 64));
  const Key key{face.get(), (in_64ths * phases + phase) << 32 | glyph};
  if (const auto known = numbers_.find(key); known != numbers_.end()) return known->second;

  if (std::ranges::count(faces_, face) == 0) faces_.push_back(face);
  slots_.push_back(
      store(face->rasterise(glyph, static_cast<float>(in_64ths) / 64, static_cast<float>(phase) / phases)));
  return numbers_[key] = static_cast<std::uint32_t>(slots_.size() - 1);
}

GlyphAtlas::Slot GlyphAtlas::store(const GlyphBitmap& bitmap) {
  if (bitmap.coverage.empty()) return {};
  const Rect texels = make_room(bitmap.size);
  gl_.BindTexture(GL_TEXTURE_2D, pages_.back().texture);
  gl_.PixelStorei(GL_UNPACK_ALIGNMENT, 1);
  gl_.TexSubImage2D(GL_TEXTURE_2D, 0, texels.corner.x, texels.corner.y, texels.size.x, texels.size.y, GL_RED,
                    GL_UNSIGNED_BYTE, bitmap.coverage.data());
  gl_.PixelStorei(GL_UNPACK_ALIGNMENT, 4);
  return {static_cast<std::uint32_t>(pages_.size() - 1), texels, bitmap.corner};
}

/// Allocates a rectangle on the last page. Shaders never sample outside a glyph, so glyphs need no padding.
Rect GlyphAtlas::make_room(glm::ivec2 size) {
  const int longest = std::max(size.x, size.y);
  if (!pages_.empty() && pages_.back().row.size.x + size.x > pages_.back().side)
    pages_.back().row = {{0, pages_.back().row.end().y}};
  if (pages_.empty() || longest > pages_.back().side || pages_.back().row.corner.y + size.y > pages_.back().side)
    add_page(std::max(page_side, static_cast<int>(std::bit_ceil(static_cast<unsigned>(longest)))));
  Rect& row = pages_.back().row;
  const Rect room{{row.size.x, row.corner.y}, size};
  row.size = {row.size.x + size.x, std::max(row.size.y, size.y)};
  return room;
}

void GlyphAtlas::add_page(int side) {
  constexpr std::array<GLint, 4> all_from_red{GL_RED, GL_RED, GL_RED, GL_RED};
  pages_.push_back({GlObject::texture(gl_, {side, side}, GL_LINEAR, GL_R8), side});
  gl_.TexParameteriv(GL_TEXTURE_2D, GL_TEXTURE_SWIZZLE_RGBA, all_from_red.data());
}

}  // namespace tw::detail
