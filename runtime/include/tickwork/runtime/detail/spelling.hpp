// How the compiler spells a type or a constant. Compilers disagree, so compiled code makes names out of these.
#pragma once

#include <string_view>
#include <vector>

namespace tw::detail {

template <class T>
constexpr auto spelling_of() {
  const std::string_view function = __PRETTY_FUNCTION__;
  const std::size_t start = function.find("T = ") + 4;
  return function.substr(start, function.size() - 1 - start);
}

/// A text that ends with the values.
template <auto... Values>
constexpr const char* text_with() {
  return __PRETTY_FUNCTION__;
}

/// Each value in such a text.
std::vector<std::string_view> values_in(std::string_view text);

}  // namespace tw::detail
