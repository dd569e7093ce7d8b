#pragma once

#include <cstdint>
#include <vector>

#include <tickwork/runtime/message.hpp>

namespace tw::detail {

/// All that comes to one tick from outside. With the state before, it settles the state after.
struct TickInput {
  double new_rate = 0;  ///< Zero if the tick rate stays as it was.
  MessageList messages{};
  /// The last messages are the results of background jobs, and these are the ticks that asked for them.
  std::vector<std::int64_t> asked_in{};

  bool empty() const { return new_rate == 0 && messages.empty(); }

  void clear() {
    new_rate = 0;
    messages.clear();
    asked_in.clear();
  }
};

}  // namespace tw::detail
