#pragma once

#include <array>
#include <vector>

namespace bench {

/// `orbits` as it would be written with no engine: one thread, `std::sin` and `std::cos`, and no snapshot.
class PlainOrbits {
 public:
  void add(float angle, float radius, float speed);
  void tick(float dt);

  std::array<float, 3> position(std::size_t index) const { return positions_[index]; }

 private:
  struct Orbit {
    float angle;
    float radius;
    float speed;
  };

  std::vector<Orbit> orbits_;
  std::vector<std::array<float, 3>> positions_;
};

}  // namespace bench
