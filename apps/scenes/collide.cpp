// Balls that bounce elastically off each other and the walls of a box, and glow when hit.
//
// Each ball picks the neighbour that it is running into fastest, and two that pick each other bounce. No ball is in
// two bounces at once, so energy is conserved and every step is parallel. A third that touches them waits a tick.
#include "scenes/collide.hpp"

#include "scenes/population.hpp"

namespace scenes {
namespace {

struct Contact {
  tw::Entity other;
  glm::vec3 kick{0, 0, 0};  // The change of velocity, should they bounce.
};
struct Glow {
  float heat = 0;
};
using Balls = tw::Grid<Ball>;

void pick_contacts(tw::Res<const Balls> balls, tw::Lookup<Contact> contacts) {
  balls->update_each(contacts, [&](const Balls::Item& self, Contact& contact) {
    Contact best;
    float fastest = 0;
    balls->within(self.position, 2 * ball_radius, [&](const Balls::Item& other) {
      const glm::vec3 offset = other.position - self.position;
      const float closing = glm::dot(self.data.velocity - other.data.velocity, offset);
      if (closing <= fastest) return;
      fastest = closing;
      best = {other.entity, offset * (-closing / glm::dot(offset, offset))};
    });
    contact = best;
  });
}

void reflect(float& position, float& velocity, float wall) {
  const float inside = std::min(wall, std::max(-wall, position));
  velocity = (position - inside) * velocity > 0 ? -velocity : velocity;
  position = std::min(wall, std::max(-wall, 2 * inside - position));
}

void build_collide(tw::Simulation& sim, const Settings& settings) {
  const float wall = box_half_side(settings.objects) - ball_radius;
  const auto spawn = [wall, model = settings.model](auto& spawner, tw::Random& random) {
    const tw::Position position = somewhere(random, wall);
    const glm::vec3 direction = random.direction();
    spawn_ball(spawner, model, ball_radius, position, Ball{direction * random.between(10, 50)}, Contact{}, Glow{},
               tw::Color{40, 110, 235});
  };
  populate<Ball>(sim, settings, with_clip(settings, spawn));
  sim.add_resource(Balls(4 * ball_radius));
  sim.add_resource(Energy{});
  sim.add_to_snapshots<Energy>();

  sim.add_system<Balls::rebuild>("index");
  sim.add_system<pick_contacts>("contacts");
  sim.add_system("bounce", [](tw::Entity self, const Contact& contact, tw::Lookup<const Contact> contacts, Ball& ball,
                              Glow& glow) {
    if (!contact.other || contacts[contact.other].other != self) return;
    ball.velocity += contact.kick;
    glow.heat = std::min(1.0F, glow.heat + glm::length(contact.kick) / 70);
  });
  sim.add_system("move", [wall](const tw::Tick& tick, Ball& ball, tw::Position& position) {
    position += ball.velocity * tick.dt;
    reflect(position.x, ball.velocity.x, wall);
    reflect(position.y, ball.velocity.y, wall);
    reflect(position.z, ball.velocity.z, wall);
  });
  sim.add_system("cool", [](const tw::Tick& tick, Glow& glow, tw::Out<tw::Color> color) {
    glow.heat = std::max(0.0F, glow.heat - 2 * tick.dt);
    const auto channel = [&](float cold, float hot) {
      return static_cast<std::uint8_t>(cold + (hot - cold) * glow.heat);
    };
    color = {channel(40, 255), channel(110, 190), channel(235, 60)};
  });
  sim.add_system("energy",
                 [](tw::Query<const Ball> balls, tw::Res<Energy> energy) {
                   energy->total = balls.reduce(
                       0.0, [](const Ball& ball) { return glm::dot(ball.velocity, ball.velocity); }, std::plus{});
                 },
                 {.every = 60});
}

}  // namespace

float box_half_side(std::uint32_t balls) {
  constexpr float ball_volume = 4 * tw::pi / 3 * ball_radius * ball_radius * ball_radius;
  return cube_side(static_cast<float>(std::max(balls, 1U)) * ball_volume * 10) / 2;
}

const Scene collide{"collide", 10'000, 500, ball_radius, build_collide};

}  // namespace scenes
