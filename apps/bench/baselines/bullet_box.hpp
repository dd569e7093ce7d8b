#pragma once

#include <array>
#include <memory>

namespace bench {

/// `collide` in Bullet: frictionless, perfectly elastic balls between six walls, with no gravity.
class BulletBox {
 public:
  BulletBox(float half_side, float ball_radius);
  ~BulletBox();

  void add_ball(std::array<float, 3> position, std::array<float, 3> velocity);
  void tick(float dt);

  /// The sum of the squares of the speeds.
  double energy() const;

 private:
  struct World;
  std::unique_ptr<World> world_;
};

}  // namespace bench
