#pragma once

#include <tickwork/sim/input.hpp>

namespace tw::detail {

struct InputReader {
  /// Moves `input` on by one tick, in which `messages` arrived. Those that are not input are passed over.
  static void advance(Input& input, const MessageList& messages);

 private:
  static void read(Input& input, Message message);
};

}  // namespace tw::detail
