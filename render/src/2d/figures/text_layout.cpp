#include "2d/figures/text_layout.hpp"

namespace tw::detail {
namespace {

/// Removes one UTF-8 character from the front of `text`, and returns it in Latin-1. A character that is malformed or
/// outside Latin-1 becomes a question mark.
std::uint8_t take_latin1(std::string_view& text) {
  const auto byte = [&](std::size_t index) { return static_cast<std::uint8_t>(text[index]); };
  std::size_t length = 1;
  while (byte(0) >= 0xC0 && length < text.size() && (byte(length) & 0xC0) == 0x80) ++length;
  std::uint8_t character = byte(0) < 0x80 ? byte(0) : '?';
  if (length == 2 && (byte(0) & 0xFE) == 0xC2) character = static_cast<std::uint8_t>(byte(0) << 6 | (byte(1) & 0x3F));
  text.remove_prefix(length);
  return character;
}

float lead_of(Text::Align align) {
  if (align == Text::Align::left) return 0;
  return align == Text::Align::right ? 1 : 0.5F;
}

}  // namespace

TextLayout::TextLayout(const Text& text) : lead_(lead_of(text.align())) {
  float column = 0;
  std::size_t first_of_line = 0;
  const auto end_line = [&] {
    for (; first_of_line < count_; ++first_of_line) glyphs_[first_of_line].cell.x -= lead_ * column;
    size_ = {std::max(size_.x, column), size_.y + 1};
    column = 0;
  };
  for (std::string_view rest = text.view(); !rest.empty();) {
    const std::uint8_t character = take_latin1(rest);
    if (character > ' ') glyphs_[count_++] = {{column, size_.y}, character};
    if (character == '\n') {
      end_line();
    } else if (character != '\r') {
      ++column;
    }
  }
  end_line();
  for (std::size_t i = 0; i < count_; ++i) glyphs_[i].cell.x += lead_ * size_.x;
}

}  // namespace tw::detail
