#pragma once

#include <stop_token>

#include <tickwork/runtime/loop.hpp>

namespace app {

/// Turns Ctrl+C and SIGTERM into a request to stop, so that outputs are still written. A second one ends the program.
/// Call it once, before any other thread has started.
std::stop_token stop_on_signal();

/// Runs a loop, which that request stops too. One loop at a time.
tw::RunReport run_until_signal(tw::Loop& loop);

}  // namespace app
