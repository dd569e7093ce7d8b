#pragma once

#include <stop_token>

namespace app {

/// Turns Ctrl+C and SIGTERM into a request to stop, so that outputs are still written. A second one ends the program.
/// Call it once, before any other thread has started.
std::stop_token stop_on_signal();

}  // namespace app
