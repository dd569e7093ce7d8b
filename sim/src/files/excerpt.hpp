#pragma once

#include <string>
#include <string_view>

namespace tw::detail {

/// These shorten and sanitise text from a file for a one-line message. `excerpt` also puts it in quotes.
std::string one_line(std::string_view text, std::size_t longest = 1000);
std::string excerpt(std::string_view text);

}  // namespace tw::detail
