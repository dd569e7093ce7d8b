#pragma once

#include <map>
#include <optional>

#include "time/state.hpp"

namespace tw::detail {

struct Keyframe {
  State state;
  bool edited = false;    ///< The world was changed after the tick, so running that tick again would not give this.
  std::size_t bytes = 0;  ///< The memory that it does not share with the keyframe before it.
};

/// The memory that a state would hold on its own.
std::size_t memory_of(const State& state);

/// States by tick. A block that neighbouring keyframes share is counted once in `bytes`.
class Keyframes {
 public:
  using ByTick = std::map<std::int64_t, Keyframe>;

  const ByTick& all() const { return by_tick_; }
  std::size_t bytes() const { return bytes_; }

  /// Such a keyframe must exist.
  const ByTick::value_type& at_or_before(std::int64_t tick) const { return *std::prev(by_tick_.upper_bound(tick)); }

  /// The state's tick must not have a keyframe yet.
  void add(State state, bool edited);
  void erase(std::int64_t tick);
  void erase_from(std::int64_t tick);

  /// The best keyframe to evict: the one that leaves the smallest gap for its distance from the present. Gaps therefore
  /// grow with distance, since a distant seek is allowed to be slower. It is never the oldest, the present or an
  /// edited keyframe, and it is one from `favoured_from` on only if there is no other.
  std::optional<std::int64_t> least_needed(std::int64_t present, std::int64_t newest, std::int64_t favoured_from) const;

 private:
  void recount(ByTick::iterator keyframe);

  ByTick by_tick_;
  std::size_t bytes_ = 0;
};

}  // namespace tw::detail
