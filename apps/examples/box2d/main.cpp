// Box2D, stepped inside a system. Its world is a resource, so the graph keeps other systems off it during the step.
// That resource has no `save` and `load`, so this app can have no history.

#include <box2d/box2d.h>

#include <iostream>
#include <tickwork/render.hpp>
#include <tickwork/sim.hpp>

struct Physics {
  std::unique_ptr<b2World> world = std::make_unique<b2World>(b2Vec2(0, 10));  // In 2D, y runs down.
  std::vector<b2Body*> bodies;
};

struct Body {
  std::size_t index;
};

void spawn_box(tw::Simulation& sim, b2BodyType type, glm::vec2 center, glm::vec2 size, tw::Color color) {
  auto& physics = sim.resource<Physics>();
  b2BodyDef definition;
  definition.type = type;
  definition.position = {center.x, center.y};
  b2PolygonShape shape;
  shape.SetAsBox(size.x / 2, size.y / 2);
  physics.bodies.push_back(physics.world->CreateBody(&definition));
  physics.bodies.back()->CreateFixture(&shape, 1);
  sim.spawn(Body{physics.bodies.size() - 1}, tw::Position{center.x, center.y, 0}, tw::Rotation{}, tw::Rectangle{size},
            color);
}

int main() {
  tw::Simulation sim;
  sim.add_resource(Physics{});
  spawn_box(sim, b2_staticBody, {0, 0.5F}, {200, 1}, {90, 100, 130});
  tw::Random random;
  for (int i = 0; i < 100; ++i) {
    const glm::vec2 center{random.between(-3, 3), -1 - 1.1F * static_cast<float>(i)};
    spawn_box(sim, b2_dynamicBody, center, {1, 1}, random.color());
  }

  sim.add_system("step", [](const tw::Tick& tick, tw::Res<Physics> physics) { physics->world->Step(tick.dt, 8, 3); });
  sim.add_system("follow", [](tw::Res<const Physics> physics, const Body& link, tw::Out<tw::Position> position,
                              tw::Out<tw::Rotation> rotation) {
    const b2Body& body = *physics->bodies[link.index];
    position = {body.GetPosition().x, body.GetPosition().y, 0};
    rotation = tw::rotation_about({0, 0, 1}, body.GetAngle());
  });

  if (tw::Viewer::can_open_window()) {
    tw::Viewer viewer({.title = "Box2D", .camera = tw::Camera2D{.center = {0, -12}, .fit = {40, 30}}});
    tw::run(sim, viewer);
  } else {
    sim.step(900);
  }
  int landed = 0;
  sim.each([&](const tw::Position& position) { landed += position.y < 0 && position.y > -15 ? 1 : 0; });
  std::cout << landed << " boxes have landed\n";
}
