#pragma once

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <tickwork/sim.hpp>

#include "support/errors.hpp"

namespace tw::test {

struct Health {
  int points = 0;
};
struct Armour {
  int points = 0;
};
struct Enemy {};

/// Uses the workers however tiny the tick, so that tests see real concurrency.
inline SimulationOptions on_threads(int threads) { return {.threads = threads, .inline_below = {}}; }

/// Spawns `count` entities whose health is 0, 1, 2 and so on.
template <class... Components>
std::vector<Entity> spawn_numbered(World& world, int count, const Components&... components) {
  std::vector<Entity> entities;
  entities.reserve(count);
  for (int i = 0; i < count; ++i) entities.push_back(world.spawn(Health{i}, components...));
  return entities;
}

/// Where a frame would draw the entity.
inline glm::vec3 drawn_at(const SnapshotRef& snapshot, Entity entity, float alpha) {
  return Locator().pose(*snapshot, entity, alpha).value_or(Pose{glm::vec3(std::nanf(""))}).position;
}

MATCHER_P3(is_near, x, y, z, "") { return glm::length(arg - glm::vec3(x, y, z)) < 1e-3F; }

}  // namespace tw::test
