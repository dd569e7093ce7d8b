#include <algorithm>

#include <tickwork/runtime/detail/type_info.hpp>

#include "types/words.hpp"

namespace tw::detail {

bool is_same_type(const TypeInfo& a, const TypeInfo& b) {
  const auto is_in_name = [&a](std::string_view part) { return a.cpp_name.find(part) != std::string_view::npos; };
  return a.cpp_name == b.cpp_name && a.size == b.size && std::ranges::none_of(anonymous_namespaces, is_in_name);
}

std::string TypeInfo::format_1_name() const {
  std::string text(spelling);
  for (const std::string_view anonymous : anonymous_namespaces) replace_all(text, anonymous, "");
  // GCC spells a local type "outer::function(int)::Local", and Clang just "Local".
  for (const std::string_view function_end : {")::", ")>::", ") const::"}) {
    if (const auto at = text.rfind(function_end); at != std::string::npos) text.erase(0, at + function_end.size());
  }
  // GCC parts the ends of nested templates with a space, and Clang does not.
  replace_all(text, "> >", ">>");
  // Format 1 was written only on Linux, where `std::int64_t` is `long`.
  if (!std::is_same_v<std::int64_t, long>) replace_all(text, "long long", "long");
  return text;
}

}  // namespace tw::detail
