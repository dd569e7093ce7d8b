#pragma once

#include <tickwork/runtime/inspection.hpp>

namespace tw::detail {

/// Draws a number over its ticks, across the window, with a line at `present`. Returns the tick that is being clicked.
std::optional<std::int64_t> show_plot(const FieldSeries& series, std::int64_t present);

}  // namespace tw::detail
