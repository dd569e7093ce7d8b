// Finds systems that are allowed as they are written, but cannot do what they were most likely meant to.
#pragma once

#include <deque>

#include "schedule/system.hpp"

namespace tw::detail {

/// Warns if the file that a system was compiled in fuses its arithmetic.
void warn_of_fused_arithmetic(const Routine& routine, Context& context);

/// Warns of a component whose name is that of another type in the world.
void warn_of_namesakes(const System& system, Context& context);

/// `event` has been sent or posted, and has no reader. Warns of each system that takes it as a component instead.
void warn_of_event_taken_as_component(TypeId event, const std::deque<System>& systems, Context& context);

}  // namespace tw::detail
