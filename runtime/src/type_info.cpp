#include <tickwork/runtime/detail/type_info.hpp>

namespace tw::detail {

std::string TypeInfo::name() const {
  std::string text(spelling);
  for (const std::string_view anonymous : {"{anonymous}::", "(anonymous namespace)::"}) {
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
  return text;
}

}  // namespace tw::detail
