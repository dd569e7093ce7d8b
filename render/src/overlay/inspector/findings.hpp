// The lower part of the inspector: the last answer, the breakpoints and the plots.
#pragma once

#include "overlay/inspector/time_bar.hpp"

namespace tw::detail {

void show_findings(InspectorLink& link, const TimeBar& time, Loop* loop);

}  // namespace tw::detail
