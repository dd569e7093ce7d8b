#pragma once

#include <algorithm>
#include <cstdint>
#include <utility>

namespace tw::detail {

/// Estimates how far back a game will roll back, from its recent corrections.
class CorrectionWindow {
 public:
  /// A correction is remembered for at least this many ticks, and for at most twice as many.
  static constexpr std::int64_t memory = 600;

  /// `depth` is 1 for the newest tick.
  void note(std::int64_t depth) { deepest_ = std::max(deepest_, depth); }

  void add_tick() {
    if (++ticks_ % memory == 0) deepest_before_ = std::exchange(deepest_, 0);
  }

  /// In ticks, with room for a delay to double. Zero for a game that corrects nothing.
  std::int64_t length() const {
    const std::int64_t deepest = std::max(deepest_, deepest_before_);
    return deepest == 0 ? 0 : std::max<std::int64_t>(2 * deepest + 2, 16);
  }

 private:
  std::int64_t ticks_ = 0;
  std::int64_t deepest_ = 0;
  std::int64_t deepest_before_ = 0;
};

}  // namespace tw::detail
