#pragma once

namespace tw {
class Ticker;
}

namespace tw::detail {

/// The ticker whose frame the calling thread is drawing, or null. A simulation refuses to be used from there, as its
/// ticks may be running.
inline thread_local const Ticker* drawn_ticker = nullptr;

}  // namespace tw::detail
