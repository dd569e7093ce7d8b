// The identifiers in a compiler's spelling of something.
#pragma once

#include <algorithm>
#include <array>
#include <string>
#include <string_view>

namespace tw::detail {

/// The anonymous namespace, as GCC, Clang and MSVC spell it.
inline constexpr std::array<std::string_view, 4> anonymous_namespaces{
    "{anonymous}::", "(anonymous namespace)::", "`anonymous namespace'::", "`anonymous-namespace'::"};

/// Replaces `from` until none is left, so `to` must be shorter than `from`.
inline void replace_all(std::string& text, std::string_view from, std::string_view to) {
  for (auto at = text.find(from); at != std::string::npos; at = text.find(from, at)) text.replace(at, from.size(), to);
}

/// Whether a byte can be part of an identifier. Every byte of a non-ASCII character can.
constexpr bool is_identifier_char(char character) {
  return (character >= 'a' && character <= 'z') || (character >= 'A' && character <= 'Z') ||
         (character >= '0' && character <= '9') || character == '_' || character == '$' ||
         static_cast<unsigned char>(character) >= 0x80;
}

/// The word that `text` starts with, or an empty view if there is none.
constexpr std::string_view first_word(std::string_view text) {
  return {text.begin(), std::ranges::find_if_not(text, is_identifier_char)};
}

constexpr std::string_view last_word(std::string_view text) {
  while (!text.empty() && !is_identifier_char(text.back())) text.remove_suffix(1);
  std::size_t start = text.size();
  while (start > 0 && is_identifier_char(text[start - 1])) --start;
  return text.substr(start);
}

}  // namespace tw::detail
