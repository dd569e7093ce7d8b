#pragma once

#include <tickwork/sim/input.hpp>

namespace tw::detail {

/// Folds messages into an `Input`, tick by tick.
class InputReader {
 public:
  /// Moves `input` on by one tick, in which `messages` arrived. Those that are not input are skipped.
  void advance(Input& input, const MessageList& messages);

  /// Call this when the `Input` has been overwritten, so that the next tick resets its counts and deltas.
  void invalidate() { needs_reset_ = true; }

  /// Appends the events that would take the buttons and axes of `from` to those of `to`.
  static void add_difference(const Input& from, const Input& to, MessageList& events);

 private:
  static void read(Input& input, Message message);

  bool needs_reset_ = false;  // Whether the last tick may have left presses, releases or motion.
};

}  // namespace tw::detail
