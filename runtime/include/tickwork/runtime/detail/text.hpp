// Numbers, paths and errors as text, alike on every platform and in every locale.
#pragma once

#include <charconv>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

namespace tw::detail {

/// As `std::from_chars`, which libc++ has for floats only from version 20 on.
std::from_chars_result float_from_chars(const char* first, const char* last, float& value);
std::from_chars_result float_from_chars(const char* first, const char* last, double& value);

/// Parses `text` as a decimal number. Returns nothing unless the whole text is one number that fits the type.
template <class Number>
std::optional<Number> parse_number(std::string_view text) {
  const char* const first = text.data();
  const char* const last = first + text.size();
  Number value{};
  std::from_chars_result result{};
  if constexpr (std::is_floating_point_v<Number>) {
    result = float_from_chars(first, last, value);
  } else {
    result = std::from_chars(first, last, value);
  }
  return result.ec == std::errc{} && result.ptr == last ? std::optional(value) : std::nullopt;
}

/// Convert a path to and from UTF-8. On Windows, `std::filesystem::path` assumes another encoding for a `std::string`.
std::string path_text(const std::filesystem::path& path);
std::filesystem::path to_path(std::string_view text);

/// The message for an error, in the words of the equivalent `errno` value if there is one.
std::string error_text(std::error_code error);

}  // namespace tw::detail
