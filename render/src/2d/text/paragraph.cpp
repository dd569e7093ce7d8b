#include "2d/text/paragraph.hpp"

#include <utf8.h>

#include <algorithm>
#include <cmath>

namespace tw::detail {
namespace {

constexpr char32_t zero_width_space = 0x200B;
constexpr int spaces_per_tab = 4;

/// A carriage return, a soft hyphen, a joiner, a mark of direction or of byte order, or a variation selector.
bool is_invisible(char32_t code) {
  return code == '\r' || code == 0xAD || (code >= 0x200C && code <= 0x200F) || code == 0x2060 ||
         (code >= 0xFE00 && code <= 0xFE0F) || code == 0xFEFF;
}

bool is_space(char32_t code) { return code == ' ' || code == '\t' || code == zero_width_space || code == 0x3000; }

/// Chinese and Japanese have no spaces, and break between any two characters.
bool is_ideographic(char32_t code) {
  return (code >= 0x2E80 && code <= 0x9FFF) || (code >= 0xF900 && code <= 0xFAFF) ||
         (code >= 0xFF00 && code <= 0xFFEF) || (code >= 0x20000 && code <= 0x3FFFF);
}

bool may_break_between(char32_t before, char32_t after) {
  constexpr std::u32string_view closing = U".,!?:;)、。！），：；？」』ー";
  constexpr std::u32string_view opening = U"(「『（";
  if (is_space(before)) return true;
  if (closing.find(after) != std::u32string_view::npos || opening.find(before) != std::u32string_view::npos)
    return false;
  return (before == '-' && after > '9') || is_ideographic(before) || is_ideographic(after);
}

}  // namespace

void Paragraph::decode(std::string_view utf8) {
  valid_utf8_.clear();
  utf8::unchecked::replace_invalid(utf8.begin(), utf8.end(), std::back_inserter(valid_utf8_));
  letters_.clear();
  for (auto next = valid_utf8_.cbegin(); next != valid_utf8_.cend();) {
    if (const char32_t code = utf8::unchecked::next(next); !is_invisible(code)) letters_.push_back({code});
  }
}

/// Returns the pen's position after a character, in ems.
float Paragraph::advance(float pen, std::size_t index, std::size_t first_of_line) const {
  const ShapedGlyph& letter = letters_[index];
  const float tab = spaces_per_tab * space_;
  if (letter.code == '\t' && tab > 0) return (std::floor(pen / tab + 0.01F) + 1) * tab;
  if (letter.code == zero_width_space) return pen;
  return pen + (index > first_of_line ? letter.kerning : 0) + letter.advance;
}

/// Spaces may hang past the end of a line, and a word that is too long for one is cut.
std::size_t Paragraph::end_of_line(std::size_t first, float width) const {
  float pen = 0;
  std::size_t last_break = first;
  std::size_t index = first;
  for (; index < letters_.size() && letters_[index].code != '\n'; ++index) {
    pen = advance(pen, index, first);
    if (index == first || is_space(letters_[index].code) || std::isinf(width)) continue;
    if (may_break_between(letters_[index - 1].code, letters_[index].code)) last_break = index;
    if (pen > width && letters_[index].advance > 0) return last_break > first ? last_break : index;
  }
  return index;
}

void Paragraph::add_line(std::size_t first, std::size_t end, float em, bool wrapped) {
  while (wrapped && end > first && is_space(letters_[end - 1].code)) --end;
  const std::size_t first_glyph = glyphs_.size();
  float pen = 0;
  for (std::size_t index = first; index < end; ++index) {
    pen = advance(pen, index, first);
    const ShapedGlyph& letter = letters_[index];
    if (!is_space(letter.code)) glyphs_.push_back({letter.glyph, (pen - letter.advance) * em});
  }
  lines_.push_back({{0, 0}, pen * em, first_glyph, glyphs_.size() - first_glyph});
}

void Paragraph::lay_out(std::string_view utf8, const TextStyle& style) {
  glyphs_.clear();
  lines_.clear();
  size_ = {0, 0};
  const float em = style.size;
  if (!(em > 0) || std::isinf(em)) return;

  const Face& face = *face_of(style.font);
  decode(utf8);
  face.shape(letters_);
  ShapedGlyph space{' '};
  if (utf8.find('\t') != std::string_view::npos) face.shape({&space, 1});
  space_ = space.advance;

  // The width has a small tolerance, so that a text fits in the width that it was measured to have.
  const float width = style.wrap_width > 0 ? style.wrap_width / em * 1.00001F : INFINITY;
  for (std::size_t first = 0;;) {
    const std::size_t end = end_of_line(first, width);
    add_line(first, end, em, style.wrap_width > 0);
    if (end == letters_.size()) break;
    first = letters_[end].code == '\n' ? end + 1 : end;
  }

  const float pitch = face.line_pitch() * style.line_spacing * em;
  size_ = {std::ranges::max(lines_, {}, &Line::width).width,
           face.height() * em + pitch * static_cast<float>(lines_.size() - 1)};
  const float first_baseline = face.ascent() * em - style.align.y * size_.y;
  for (std::size_t row = 0; row < lines_.size(); ++row)
    lines_[row].start = {-style.align.x * lines_[row].width, first_baseline + pitch * static_cast<float>(row)};
}

}  // namespace tw::detail
