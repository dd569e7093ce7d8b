// What Linux says of this process.
#pragma once

#include <cstddef>

namespace tw::chaos {

/// Ends the process, by SIGALRM, unless this is called again within two minutes.
void reset_watchdog();

std::size_t heap_kib();

/// Tickwork's and the software renderer's, without oneTBB's workers, which it keeps for the process.
std::size_t thread_count();

}  // namespace tw::chaos
