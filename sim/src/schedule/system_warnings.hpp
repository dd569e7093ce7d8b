// Warnings about systems that are legal, but cannot do what they were most likely meant to.
#pragma once

#include <deque>

#include "schedule/system.hpp"

namespace tw::detail {

/// Warns if the file that a system was compiled in fuses its arithmetic.
void warn_of_fused_arithmetic(const Routine& routine, Context& context);

/// Warns of a component whose name is that of another type in the world.
void warn_of_name_clashes(const System& system, Context& context);

/// Warns that a per-entity system called `Tick::random` with no entity.
void warn_of_shared_random(const System& system, Context& context);

/// Warns that `event` was sent or posted and has no reader. Names any system that takes it as a component instead.
void warn_of_unread_event(TypeId event, const std::deque<System>& systems, Context& context);

}  // namespace tw::detail
