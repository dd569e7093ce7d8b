#include <fast_float/fast_float.h>

#include <cmath>

#include <tickwork/runtime/detail/text.hpp>

namespace tw::detail {
namespace {

template <class Float>
std::from_chars_result read_float(const char* first, const char* last, Float& value) {
  const auto [end, error] = fast_float::from_chars(first, last, value);
  // Only newer versions of fast_float say that a number is too large or too small, and a recorded edit is parsed again.
  const std::string_view text(first, end);
  const bool has_digit =
      text.substr(0, text.find_first_of("eEnN")).find_first_of("123456789") != std::string_view::npos;
  return {end, has_digit && (value == 0 || std::isinf(value)) ? std::errc::result_out_of_range : error};
}

}  // namespace

std::from_chars_result float_from_chars(const char* first, const char* last, float& value) {
  return read_float(first, last, value);
}

std::from_chars_result float_from_chars(const char* first, const char* last, double& value) {
  return read_float(first, last, value);
}

std::string path_text(const std::filesystem::path& path) {
  const std::u8string text = path.u8string();
  return {text.begin(), text.end()};
}

std::filesystem::path to_path(std::string_view text) { return std::u8string(text.begin(), text.end()); }

std::string error_text(std::error_code error) { return error.default_error_condition().message(); }

}  // namespace tw::detail
