#include "files/excerpt.hpp"

#include <fmt/format.h>
#include <algorithm>

namespace tw::detail {

std::string one_line(std::string_view text, std::size_t longest) {
  std::string shown(text.substr(0, longest));
  std::ranges::replace_if(shown, [](unsigned char letter) { return letter < ' ' || letter == 0x7F; }, '?');
  return text.size() > longest ? shown + "..." : shown;
}

std::string excerpt(std::string_view text) { return fmt::format("'{}'", one_line(text, 200)); }

}  // namespace tw::detail
