#include <algorithm>

#include <tickwork/runtime/detail/type_info.hpp>

#include "types/words.hpp"

namespace tw::detail {

bool describe_one_type(const TypeInfo& a, const TypeInfo& b) {
  const auto is_in_name = [&a](std::string_view part) { return a.cpp_name.find(part) != std::string_view::npos; };
  return a.cpp_name == b.cpp_name && a.size == b.size && std::ranges::none_of(anonymous_namespaces, is_in_name);
}

std::string TypeInfo::format_1_name() const {
  std::string text(spelling);
  for (const std::string_view anonymous : anonymous_namespaces) {
    for (auto at = text.find(anonymous); at != std::string::npos; at = text.find(anonymous)) {
      text.erase(at, anonymous.size());
    }
  }
  // GCC spells a local type "outer::function(int)::Local", and Clang just "Local".
  for (const std::string_view function_end : {")::", ")>::", ") const::"}) {
    if (const auto at = text.rfind(function_end); at != std::string::npos) text.erase(0, at + function_end.size());
  }
  // GCC parts the ends of nested templates with a space, and Clang does not.
  for (auto at = text.find("> >"); at != std::string::npos; at = text.find("> >")) text.erase(at + 1, 1);
  // Format 1 was written only on Linux, where `std::int64_t` is `long`.
  for (auto at = text.find("long long"); !std::is_same_v<std::int64_t, long> && at != std::string::npos;
       at = text.find("long long")) {
    text.erase(at, std::string_view("long ").size());
  }
  return text;
}

}  // namespace tw::detail
