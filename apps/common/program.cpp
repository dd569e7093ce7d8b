#include "common/program.hpp"

#include <fmt/format.h>
#include <algorithm>
#include <new>
#include <string>

namespace app {

void tell_user(std::string_view text) noexcept {
  try {
    fmt::print(stderr, "{}", text);  // It gives a Windows console the text as Unicode.
  } catch (const std::exception&) {
    std::clearerr(stderr);
  }
}

int run_program(std::string_view name, const std::function<void()>& body) noexcept {
  const auto fail = [name](std::string cause, int status) {
    std::ranges::replace(cause, '\n', ' ');
    tell_user(fmt::format("{}: {}\n", name, cause));
    return status;
  };
  try {
    body();
    return 0;
  } catch (const UsageError& error) {
    return fail(error.what(), 2);
  } catch (const std::bad_alloc&) {
    return fail("out of memory: ask for a smaller world", 1);
  } catch (const std::exception& error) {
    return fail(error.what(), 1);
  }
}

}  // namespace app
