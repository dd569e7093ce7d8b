// How the compiler spells a type or a constant. Compilers disagree, so compiled code makes names out of these.
#pragma once

#include <string_view>
#include <vector>

#include <tickwork/runtime/detail/compiler.hpp>

namespace tw::detail {

template <class T>
constexpr auto spelling_of() {
  const std::string_view function = TICKWORK_FUNCTION_TEXT;
  const std::size_t start = function.find(TICKWORK_BEFORE_TYPE) + sizeof TICKWORK_BEFORE_TYPE - 1;
  return function.substr(start, function.size() - (sizeof TICKWORK_AFTER_TYPE - 1) - start);
}

/// A string that ends with the compiler's spelling of the values.
template <auto... Values>
constexpr const char* text_with() {
  return TICKWORK_FUNCTION_TEXT;
}

/// Splits a string from `text_with` into the spelling of each value.
std::vector<std::string_view> values_in(std::string_view text);

}  // namespace tw::detail
