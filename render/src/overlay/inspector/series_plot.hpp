#pragma once

#include <tickwork/runtime/inspection.hpp>

namespace tw::detail {

/// Plots a number against ticks, across the window, with a line at `present`. Returns the tick that is being clicked,
/// if any.
std::optional<std::int64_t> show_plot(const FieldSeries& series, std::int64_t present);

}  // namespace tw::detail
