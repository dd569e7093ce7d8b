#pragma once

#include <thread>

#include <tickwork/render.hpp>

namespace skirmish {

/// Plays the battle's notices on a thread of its own, as the viewer's camera hears them, until that is stopped. A
/// machine with no sound device is silent.
[[nodiscard]] std::jthread play_sounds(tw::Ticker& ticker, const tw::Loop& loop, tw::Viewer& viewer);

}  // namespace skirmish
