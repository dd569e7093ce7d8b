#pragma once

#include <exception>
#include <string>

namespace tw::detail {

/// The message of the exception that is being handled.
inline std::string current_error() {
  try {
    throw;
  } catch (const std::exception& error) {
    return error.what();
  } catch (...) {
    return "it threw something that is no std::exception";
  }
}

}  // namespace tw::detail
