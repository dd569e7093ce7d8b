#include "sim/fixtures.hpp"

namespace tw::test {
namespace {

TEST(Hierarchy, AChildFollowsItsParentsArc) {
  Simulation sim;
  const Entity parent = sim.spawn(Position{}, Rotation{});
  const Entity child = sim.spawn(Position(10, 0, 0), Parent{parent});
  sim.add_system("turn", [](Rotation& rotation) { rotation = rotation * rotation_about({0, 1, 0}, pi / 2); });
  sim.step();
  EXPECT_THAT(drawn_at(sim.publish(), child, 0.5F), is_near(7.0711, 0, -7.0711));
  EXPECT_THAT(sim.pose(child).position, is_near(0, 0, -10));
}

TEST(Hierarchy, NoFrameShowsATeleportedParentOrItsChildrenOnTheWay) {
  Simulation sim;
  const Entity parent = sim.spawn(Position{}, Enemy{});
  const Entity child = sim.spawn(Position(0, 1, 0), Parent{parent});
  sim.add_system("jump", [parent](const Tick& tick, World& world) {
    if (tick.number == 2) world.teleport(parent, {1000, 0, 0});
  });
  sim.add_system("walk", [](Position& position, With<Enemy>) { position.x += 1; });
  sim.step(2);
  for (const float alpha : {0.0F, 0.5F, 1.0F}) {
    EXPECT_THAT(drawn_at(sim.publish(), parent, alpha), is_near(1001, 0, 0));
    EXPECT_THAT(drawn_at(sim.publish(), child, alpha), is_near(1001, 1, 0));
  }
  sim.step();
  EXPECT_THAT(drawn_at(sim.publish(), child, 0.5F), is_near(1001.5, 1, 0));
}

TEST(Hierarchy, ADetachedChildIsDrawnWhereItWas) {
  Simulation sim;
  const Entity parent = sim.spawn(Position(100, 0, 0), Scale(2), Enemy{});
  const Entity child = sim.spawn(Position(0, 1, 0), Parent{parent});
  sim.add_system("walk", [](Position& position, With<Enemy>) { position.x += 10; });
  sim.add_system("drop", [](Entity self, With<Parent>, Commands commands) { commands.remove<Parent>(self); });
  sim.step();
  EXPECT_THAT(drawn_at(sim.publish(), child, 0), is_near(100, 2, 0));
  EXPECT_THAT(drawn_at(sim.publish(), child, 1), is_near(110, 2, 0));
  EXPECT_EQ(sim.get<Scale>(child), Scale(2));
  sim.step();
  EXPECT_THAT(drawn_at(sim.publish(), child, 0.5F), is_near(110, 2, 0));
}

TEST(Hierarchy, CommandsBuildFamiliesAndChildrenDieWithTheirParents) {
  Simulation sim;
  sim.add_startup_system("family", [](Commands commands) {
    const auto grandchild = commands.spawn(Position(0, 0, 1), Health{});
    const auto middle = commands.spawn(Position(0, 1, 0));
    commands.set_parent(grandchild, middle);
    commands.set_parent(middle, commands.spawn(Position(1, 0, 0), Enemy{}));
  });
  glm::vec3 seen(0);
  sim.add_system("locate",
                 [&](Entity self, With<Health>, Poses poses) { seen = poses.find(self).value_or(Pose{}).position; });
  sim.add_system("kill", [](const Tick& tick, Entity self, With<Enemy>, Commands commands) {
    if (tick.number == 2) commands.despawn(self);
  });
  sim.step();
  EXPECT_THAT(seen, is_near(1, 1, 1));
  sim.step();
  EXPECT_EQ(sim.size(), 0);
}

TEST(Hierarchy, ALongChainIsRightWhicheverEndItIsBuiltFrom) {
  for (const bool from_leaf : {true, false}) {
    Simulation sim;
    const std::vector<Entity> links = spawn_numbered(sim, 300, Position(1, 0));
    for (std::size_t i = 1; i < links.size(); ++i) {
      const std::size_t child = from_leaf ? i - 1 : links.size() - 1 - i;
      sim.set_parent(links[child], links[child + 1]);
    }
    EXPECT_EQ(sim.pose(links[0]).position.x, 300);
    EXPECT_EQ(drawn_at(sim.publish(), links[0], 1).x, 300);
    EXPECT_THAT([&] { sim.set_parent(links.back(), links[0]); }, fails_with("its own ancestor"));
  }
}

TEST(Hierarchy, ANullParentIsNoParent) {
  Simulation sim;
  const Entity parent = sim.spawn(Position(100, 0));
  const Entity direct = sim.spawn(Position(1, 0), Parent{parent});
  const Entity commanded = sim.spawn(Position(1, 0), Parent{parent});
  const Entity born_free = sim.spawn(Position(101, 0), Parent{});
  sim.set_parent(direct, Entity{});
  sim.add_system("detach", [commanded](Commands commands) { commands.set_parent(commanded, Entity{}); });
  sim.step();
  sim.despawn(parent);
  for (const Entity entity : {direct, commanded, born_free}) {
    EXPECT_EQ(sim.find<Parent>(entity), nullptr);
    EXPECT_EQ(sim.get<Position>(entity).x, 101);
  }
}

// The order of deaths decides later ids, so old recordings depend on it.
TEST(Hierarchy, AChildThatIsGivenADeadParentGoesBeforeItsDescendants) {
  Simulation sim;
  const Entity dead = sim.spawn();
  const Entity child = sim.spawn();
  const Entity row_before = sim.spawn(Parent{child});
  sim.set_parent(child, sim.spawn());
  const Entity row_after = sim.spawn(Parent{child});
  sim.despawn(dead);
  sim.set_parent(child, dead);
  for (const Entity last_freed : {row_before, row_after, child, dead}) EXPECT_EQ(sim.spawn().index, last_freed.index);
}

TEST(Hierarchy, RefusesACycle) {
  Simulation sim;
  const Entity parent = sim.spawn(Position{});
  const Entity child = sim.spawn(Parent{parent});
  EXPECT_THAT([&] { sim.add(parent, Parent{child}); }, fails_with("its own ancestor"));
  sim.despawn(parent);
  EXPECT_FALSE(sim.alive(child));
}

}  // namespace
}  // namespace tw::test
