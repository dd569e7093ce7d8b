// No system captures a setting, so all that a peer needs comes with the host's state.
#include "scenes/hunt.hpp"

#include "scenes/boids.hpp"

namespace scenes {
namespace {

struct Park {
  float half_side;
};
struct Owner {
  int player;

  void describe_fields(tw::Fields& field) const { field("player", player).range(0, tw::net::max_players - 1); }
};

constexpr std::array<tw::Color, 8> player_colors{{{255, 50, 40},
                                                  {255, 220, 30},
                                                  {40, 230, 70},
                                                  {50, 130, 255},
                                                  {255, 255, 255},
                                                  {255, 60, 255},
                                                  {255, 140, 20},
                                                  {30, 240, 240}}};

void seat_players(tw::Events<tw::net::Joined> joiners, tw::Events<tw::net::Left> leavers, tw::Res<const Park> park,
                  tw::Res<Scores> scores, tw::Commands commands) {
  for (const auto& [player] : leavers) commands.despawn(std::exchange(scores->of[player].predator, {}));
  for (const auto& [player, returning] : joiners) {
    const float heading = tw::wrap_angle(static_cast<float>(player) * 2.4F);  // The golden angle keeps them apart.
    const auto [sin, cos] = tw::sincos(heading);
    Scores::Score& score = scores->of[player];
    score.predator = commands.spawn(
        Owner{player}, Predator{heading}, tw::Position(glm::vec3(cos, 0, -sin) * (park->half_side / 2)), tw::Rotation{},
        tw::Scale(3 * boid_length), tw::Mesh::dart, player_colors[player % player_colors.size()]);
    if (!returning) score.catches = 0;
  }
}

void chase_boids(tw::Query<const Owner, const tw::Position> predators, tw::Res<const Boids> boids,
                 tw::Lookup<Steering> steerings, tw::Res<Scores> scores, tw::Commands commands) {
  predators.each([&](const Owner& owner, const tw::Position& position) {
    boids->within(position, flee_radius, [&](const Boids::Item& boid) {
      const glm::vec3 away = boid.position - position;
      steerings[boid.entity].acceleration += flee(away);
      if (glm::dot(away, away) > catch_radius * catch_radius) return;
      commands.despawn(boid.entity);
      ++scores->of[owner.player].catches;
    });
  });
}

void build_hunt(tw::Simulation& sim, const Settings& settings) {
  const float half_side = sim.add_resource(Park{flock_half_side(settings.objects)}).half_side;
  tw::Random first(settings.seed);
  for (std::uint32_t i = 0; i < settings.objects; ++i) hatch(sim, first, half_side);
  sim.add_resource(Population{settings.objects});
  sim.add_resource(Scores{});
  sim.add_to_snapshots<Scores>();

  sim.add_system<seat_players>("seat");
  sim.add_system("hatch", [](const tw::Tick& tick, tw::Events<tw::Removed<Age>> dead, tw::Res<const Park> park,
                             tw::Commands commands) {
    tw::Random random = tick.random();
    for (std::size_t i = 0; i < dead.size(); ++i) hatch(commands, random, park->half_side);
  });
  add_flocking(sim);
  sim.add_system(
      "prowl", [](const tw::Tick& tick, tw::Res<const tw::net::Inputs<Steer>> inputs, tw::Res<const Park> park,
                  const Owner& owner, Predator& predator, tw::Position& position, tw::Rotation& rotation) {
        const glm::vec2 steer = glm::vec2((*inputs)[owner.player].turn, (*inputs)[owner.player].climb) / Steer::full;
        prowl(tick.dt, park->half_side, steer.x, steer.y, predator, position, rotation);
      });
  sim.add_system<chase_boids>("chase");
  add_ageing(sim);
  sim.add_system(
      "fly", [](const tw::Tick& tick, tw::Res<const Park> park, const Steering& steering, Flight& flight,
                tw::Position& position) { fly(tick.dt, park->half_side, steering.acceleration, flight, position); });
  add_appearance(sim);
}

std::int8_t to_steps(float axis) { return static_cast<std::int8_t>(std::clamp(axis, -1.0F, 1.0F) * Steer::full); }

}  // namespace

const Scene hunt{"hunt", 1'500, 900, boid_length / 2, build_hunt};

Steer steer_by_controls(const tw::Input& input) {
  return {to_steps(input.axis(tw::Key::d, tw::Key::a) - input.axis(tw::PadAxis::left_x)),
          to_steps(input.axis(tw::Key::s, tw::Key::w) - input.axis(tw::PadAxis::left_y))};
}

Steer Bot::steer(int player) {
  tw::Random random(tw::Random(seed_ + player).bits() + ++calls_);
  if (random.chance(0.06F)) held_ = {to_steps(random.between(-1, 1)), to_steps(random.between(-1, 1))};
  return held_;
}

}  // namespace scenes
