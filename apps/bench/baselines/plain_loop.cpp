#include <vector>

#include "bench/baselines/orbit_baselines.hpp"
#include "bench/baselines/plain_orbit.hpp"

namespace bench {
namespace {

class PlainLoop final : public OrbitBaseline {
 public:
  explicit PlainLoop(Orbits orbits) : orbits_(orbits.begin(), orbits.end()), positions_(orbits.size()) {}

  void tick(float dt) override {
    for (std::size_t i = 0; i < orbits_.size(); ++i) positions_[i] = advance_plainly(dt, orbits_[i]);
  }

  glm::vec3 position(std::size_t index) const override { return positions_[index]; }

 private:
  std::vector<scenes::Orbit> orbits_;
  std::vector<glm::vec3> positions_;
};

}  // namespace

std::unique_ptr<OrbitBaseline> make_plain_loop(Orbits orbits) { return std::make_unique<PlainLoop>(orbits); }

}  // namespace bench
