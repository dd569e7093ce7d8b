#include <memory>

#include "bench/rivals/everyday_work.hpp"

namespace bench::everyday {
namespace {

struct Arrays {
  std::vector<tw::Position> positions;
  std::vector<Velocity> velocities;
  std::vector<Heat> heats;
};

[[gnu::noinline]] void run_all_eight(tw::Position* __restrict positions, Velocity* __restrict velocities,
                                     Heat* __restrict heats) {
  for (std::size_t i = 0; i < chained; ++i) {
    // Copies, so that the branch becomes a selection.
    tw::Position position(positions[i].x, positions[i].y, positions[i].z);
    Velocity velocity{{velocities[i].value.x, velocities[i].value.y, velocities[i].value.z}};
    gravity(velocity);
    drag(velocity);
    pull(position, velocity);
    advance(velocity, position);
    bounce(position, velocity);
    clamp(position);
    warm(velocity, heats[i]);
    cool(heats[i]);
    for (int axis = 0; axis < 3; ++axis) positions[i][axis] = position[axis];
    for (int axis = 0; axis < 3; ++axis) velocities[i].value[axis] = velocity.value[axis];
  }
}

}  // namespace

Trial chain_fused_by_hand() {
  auto arrays = std::make_shared<Arrays>();
  for (std::size_t i = 0; i < chained; ++i) {
    arrays->positions.push_back(start_of(i));
    arrays->velocities.push_back(launch_of(i));
  }
  arrays->heats.resize(chained);
  const auto run = [arrays] { run_all_eight(arrays->positions.data(), arrays->velocities.data(), arrays->heats.data()); };
  return {[run] { return timed(run); },
          [arrays] {
            std::uint64_t sum = 0;
            for (std::size_t i = 0; i < chained; ++i) sum += digest(arrays->positions[i], arrays->velocities[i], arrays->heats[i]);
            return sum;
          }};
}

}  // namespace bench::everyday
