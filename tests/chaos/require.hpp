#pragma once

#include <fmt/format.h>

#include <tickwork/runtime/error.hpp>

namespace tw::chaos {

/// Throws the formatted message unless the condition holds.
template <class... Values>
void require(bool condition, const char* message, const Values&... values) {
  if (!condition) throw Error(fmt::vformat(message, fmt::make_format_args(values...)));
}

}  // namespace tw::chaos
