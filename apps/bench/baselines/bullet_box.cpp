#include "bench/baselines/bullet_box.hpp"

#include <btBulletDynamicsCommon.h>
#include <deque>

namespace bench {

struct BulletBox::World {
  explicit World(float ball_radius) : ball(ball_radius) {}

  btRigidBody& add(btCollisionShape& shape, float mass, const btVector3& position) {
    btRigidBody::btRigidBodyConstructionInfo info(mass, nullptr, &shape);  // With no inertia, nothing spins.
    info.m_startWorldTransform.setOrigin(position);
    info.m_friction = 0;
    info.m_restitution = 1;
    btRigidBody& body = bodies.emplace_back(info);
    dynamics.addRigidBody(&body);
    return body;
  }

  btSphereShape ball;
  std::deque<btBoxShape> walls;
  std::deque<btRigidBody> bodies;
  btDefaultCollisionConfiguration configuration;
  btCollisionDispatcher dispatcher{&configuration};
  btDbvtBroadphase broadphase;
  btSequentialImpulseConstraintSolver solver;
  btDiscreteDynamicsWorld dynamics{&dispatcher, &broadphase, &solver, &configuration};
};

BulletBox::BulletBox(float half_side, float ball_radius) : world_(std::make_unique<World>(ball_radius)) {
  world_->dynamics.setGravity({0, 0, 0});
  // The fastest honest settings: one pass of the solver, as we take, and one query of the tree for all moved balls.
  world_->dynamics.getSolverInfo().m_numIterations = 1;
  world_->broadphase.m_deferedcollide = true;
  for (int wall = 0; wall < 6; ++wall) {
    btVector3 inwards(0, 0, 0);
    inwards[wall / 2] = wall % 2 == 0 ? 1 : -1;
    // Slabs, because an endless plane would pair with every ball.
    world_->add(world_->walls.emplace_back(btVector3(half_side, half_side, half_side)), 0, inwards * (-2 * half_side));
  }
}

BulletBox::~BulletBox() {
  // Bullet would search all pairs once for each body that leaves.
  btBroadphasePairArray& pairs = world_->broadphase.getOverlappingPairCache()->getOverlappingPairArray();
  while (pairs.size() > 0) {
    const btBroadphasePair& last = pairs[pairs.size() - 1];
    world_->broadphase.getOverlappingPairCache()->removeOverlappingPair(last.m_pProxy0, last.m_pProxy1,
                                                                        &world_->dispatcher);
  }
}

void BulletBox::add_ball(std::array<float, 3> position, std::array<float, 3> velocity) {
  btRigidBody& body = world_->add(world_->ball, 1, {position[0], position[1], position[2]});
  body.setLinearVelocity({velocity[0], velocity[1], velocity[2]});
  body.setActivationState(DISABLE_DEACTIVATION);
}

void BulletBox::tick(float dt) { world_->dynamics.stepSimulation(dt, 0); }

double BulletBox::energy() const {
  double total = 0;
  for (const btRigidBody& body : world_->bodies) total += body.getLinearVelocity().length2();
  return total;
}

}  // namespace bench
