#include <memory>

#include <tickwork/runtime/detail/compiler.hpp>

#include "bench/baselines/everyday_work.hpp"

namespace bench::everyday {
namespace {

struct Arrays {
  std::vector<tw::Position> positions;
  std::vector<Velocity> velocities;
  std::vector<Heat> heats;
};

float* floats(auto& components) { return reinterpret_cast<float*>(components.data()); }

/// Written out in scalars, which is what it takes for the compiler to vectorise it.
TICKWORK_NOINLINE void run_all_eight(float* __restrict positions, float* __restrict velocities,
                                     float* __restrict heats) {
  for (std::size_t i = 0; i < chained; ++i) {
    float x = positions[3 * i];
    float y = positions[3 * i + 1];
    float z = positions[3 * i + 2];
    constexpr float pull = 0.1F * dt;
    const float vx = velocities[3 * i] * 0.999F - x * pull;
    float vy = (velocities[3 * i + 1] - 9.8F * dt) * 0.999F - y * pull;
    const float vz = velocities[3 * i + 2] * 0.999F - z * pull;
    x += vx * dt;
    y += vy * dt;
    z += vz * dt;
    vy = std::max(y, vy) < 0 ? -vy : vy;
    x = x > -900 ? x : -900;
    x = x < 900 ? x : 900;
    positions[3 * i] = x, positions[3 * i + 1] = y, positions[3 * i + 2] = z;
    velocities[3 * i] = vx, velocities[3 * i + 1] = vy, velocities[3 * i + 2] = vz;
    heats[i] = (heats[i] + (vx * vx + vy * vy + vz * vz) * dt) * 0.98F;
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
  const auto run = [arrays] {
    run_all_eight(floats(arrays->positions), floats(arrays->velocities), floats(arrays->heats));
  };
  return {[run] { return timed(run); },
          [arrays] {
            std::uint64_t sum = 0;
            for (std::size_t i = 0; i < chained; ++i)
              sum += digest(arrays->positions[i], arrays->velocities[i], arrays->heats[i]);
            return sum;
          }};
}

}  // namespace bench::everyday
