#pragma once

#include <functional>
#include <string_view>

#include <tickwork/runtime/detail/text.hpp>
#include <tickwork/runtime/error.hpp>

namespace app {

// Arguments are in UTF-8 on every platform.
using tw::detail::path_text;
using tw::detail::to_path;

/// A mistake on the command line, as opposed to a failure while running.
class UsageError : public tw::Error {
 public:
  using tw::Error::Error;
};

/// Writes to standard error. If that is closed or full, the text is lost and the program goes on.
void tell_user(std::string_view text) noexcept;

/// Calls `body` and returns the exit status: 0, or 2 for a `UsageError`, or 1 for any other exception. A failure is
/// printed as one line.
int run_program(std::string_view name, const std::function<void()>& body) noexcept;

}  // namespace app
