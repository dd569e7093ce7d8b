// Random choices that `tw::Random` does not have.
#pragma once

#include <functional>
#include <initializer_list>

#include <tickwork/sim/random.hpp>

namespace tw::chaos {

/// From `low` to `high`, both included. It is `low` if that is the greater.
inline int random_int(Random& random, std::int64_t low, std::int64_t high) {
  return static_cast<int>(low + random.below(static_cast<std::uint32_t>(std::max(high, low) - low + 1)));
}

inline Duration random_ms(Random& random, int low, int high) {
  return std::chrono::milliseconds(random_int(random, low, high));
}

inline glm::vec2 random_point(Random& random, glm::vec2 low, glm::vec2 high) {
  return {random.between(low.x, high.x), random.between(low.y, high.y)};
}

template <class T>
T one_of(Random& random, std::initializer_list<T> values) {
  return values.begin()[random.below(static_cast<std::uint32_t>(values.size()))];
}

inline void do_one_of(Random& random, std::initializer_list<std::function<void()>> actions) {
  one_of(random, actions)();
}

}  // namespace tw::chaos
