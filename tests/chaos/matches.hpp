// Matches on a fake network with delay, loss and duplication. Each throws unless its peers agree.
#pragma once

#include "chaos/display.hpp"

namespace tw::chaos {

/// Plays in fake time, with partitions, and with guests who join late, leave and come back. The display shows a guest
/// now and then. The states, notices and recordings of all peers are compared with a replay of the host's recording.
void play_simulated_match(std::uint64_t seed, Display& display);

/// Plays in real time. The host and a guest each have a loop, and the guest's has the display.
void play_live_match(std::uint64_t seed, Display& display);

}  // namespace tw::chaos
