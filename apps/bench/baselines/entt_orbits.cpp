#include <oneapi/tbb/parallel_for.h>
#include <oneapi/tbb/task_arena.h>

#include <entt/entity/registry.hpp>

#include "bench/baselines/orbit_baselines.hpp"
#include "bench/baselines/plain_orbit.hpp"

namespace bench {
namespace {

using scenes::Orbit;

/// A registry of orbits, and the three copies of their positions that a display would be handed in turn.
class EnttOrbits : public OrbitBaseline {
 public:
  explicit EnttOrbits(Orbits orbits) {
    for (const Orbit& orbit : orbits) {
      const entt::entity entity = registry.create();
      registry.emplace<Orbit>(entity, orbit);
      registry.emplace<tw::Position>(entity);
    }
    for (auto& copy : copies_) copy.resize(orbits.size());
  }

  glm::vec3 position(std::size_t index) const override { return copies_[latest_][index]; }

 protected:
  std::vector<tw::Position>& next_copy() { return copies_[latest_ = (latest_ + 1) % copies_.size()]; }

  entt::registry registry;

 private:
  std::array<std::vector<tw::Position>, 3> copies_;
  std::size_t latest_ = 0;
};

class OrdinaryEntt final : public EnttOrbits {
 public:
  using EnttOrbits::EnttOrbits;

  void tick(float dt) override {
    registry.view<Orbit, tw::Position>().each(
        [dt](Orbit& orbit, tw::Position& position) { position = advance_plainly(dt, orbit); });
    const auto& positions = registry.storage<tw::Position>();
    std::copy_n(positions.rbegin(), positions.size(), next_copy().begin());
  }
};

class BestEntt final : public EnttOrbits {
 public:
  BestEntt(Orbits orbits, int threads) : EnttOrbits(orbits), arena_(threads) {}

  void tick(float dt) override {
    const std::size_t count = registry.group<Orbit, tw::Position>().size();
    Orbit* const* orbits = registry.storage<Orbit>().raw();
    tw::Position* const* positions = registry.storage<tw::Position>().raw();
    tw::Position* copy = next_copy().data();
    arena_.execute([&] {
      tbb::parallel_for(std::size_t{0}, (count + page_size - 1) / page_size, [&](std::size_t page) {
        const std::size_t rows = std::min(page_size, count - page * page_size);
        advance_page(dt, orbits[page], positions[page], rows);
        std::copy_n(positions[page], rows, copy + page * page_size);
      });
    });
  }

 private:
  static constexpr std::size_t page_size = ENTT_PACKED_PAGE;

  TICKWORK_FLATTEN TICKWORK_NOINLINE static void advance_page(float dt, Orbit* __restrict orbits,
                                                              tw::Position* __restrict positions, std::size_t rows) {
    for (std::size_t row = 0; row < rows; ++row) {
      tw::Position position;
      scenes::advance(dt, orbits[row], position);
      // Field by field, or GCC does not vectorise the copy of a union.
      positions[row].x = position.x, positions[row].y = position.y, positions[row].z = position.z;
    }
  }

  tbb::task_arena arena_;
};

}  // namespace

std::unique_ptr<OrbitBaseline> make_ordinary_entt(Orbits orbits) { return std::make_unique<OrdinaryEntt>(orbits); }

std::unique_ptr<OrbitBaseline> make_best_entt(Orbits orbits, int threads) {
  return std::make_unique<BestEntt>(orbits, threads);
}

}  // namespace bench
