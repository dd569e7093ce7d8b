#pragma once
// Baselines that compute the `orbits` scene without Tickwork.

#include <memory>
#include <span>

#include "scenes/orbit.hpp"

namespace bench {

class OrbitBaseline {
 public:
  virtual ~OrbitBaseline() = default;
  virtual void tick(float dt) = 0;
  /// The position of the orbit that was given at `index`, as a display would receive it.
  virtual glm::vec3 position(std::size_t index) const = 0;
};

using Orbits = std::span<const scenes::Orbit>;

/// With no engine: one thread, `std::sin` and `std::cos`, and no snapshot.
std::unique_ptr<OrbitBaseline> make_plain_loop(Orbits orbits);

/// In EnTT as its users would write it: a view, `std::sin` and `std::cos`, and then a copy of the positions.
std::unique_ptr<OrbitBaseline> make_ordinary_entt(Orbits orbits);

/// In EnTT at its best: a group's own arrays, our `sincos`, `tbb::parallel_for` and -march=native. Each page of
/// positions is copied while it is in the cache.
std::unique_ptr<OrbitBaseline> make_best_entt(Orbits orbits, int threads);

}  // namespace bench
