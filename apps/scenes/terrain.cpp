// An artillery game that plays itself. Nearly all of its picture stands still, which is what damage tracking is for.
#include "scenes/terrain.hpp"

#include <fmt/format.h>

#include "scenes/population.hpp"

namespace scenes {
namespace {

constexpr float shell_gravity = 260;
constexpr float walking_speed = 20;
constexpr float aiming_time = 0.7F;
constexpr int highest_step = 4;
constexpr float full_bar = 18;

struct Shell {
  glm::vec2 velocity;
  float next_puff = 0;
};

struct Blast {
  glm::vec2 center;
  float radius;
};

/// Smoke, fire or flying earth: a circle that drifts, grows and fades.
struct Puff {
  glm::vec2 velocity{0, 0};
  float weight = 0;  ///< Its share of gravity.
  float growth = 0;
  float life = 1;  ///< In seconds.
  float age = 0;
  float alpha = 255;
};

struct HealthBar {};

/// Read-only access to the ground, for collision tests.
struct Ground {
  const Island& island;
  const tw::Lookup<const tw::Mask>& masks;

  bool solid(glm::vec2 at) const { return island.solid(masks, at); }

  /// Moves `at` by `way`, as far as the ground lets it. Returns whether it hit.
  bool stops(glm::vec2& at, glm::vec2 way) const {
    const int steps = 1 + static_cast<int>(std::min(glm::length(way), 100.0F));
    for (int step = 0; step < steps; ++step) {
      const glm::vec2 next = at + way / static_cast<float>(steps);
      if (solid(next)) return true;
      at = next;
    }
    return false;
  }
};

tw::Position flat_position(glm::vec2 at) { return {at.x, at.y, 0}; }

/// However many walkers there are, about the same number of shells is in the air.
void reload(Walker& walker, tw::Random& random, std::uint32_t walkers) {
  walker.reload = aiming_time + random.between(1, 9) * std::max(1.0F, static_cast<float>(walkers) / 32);
  walker.target = random.between(40, terrain_field.x - 40);
}

void spawn_walker(auto& spawner, tw::Random& random) {
  constexpr std::array<tw::Color, 4> teams{{{255, 110, 96}, {110, 200, 255}, {255, 222, 92}, {226, 150, 255}}};
  const tw::Color team = teams[random.below(teams.size())];
  const tw::Position at{random.between(30, terrain_field.x - 30), random.between(260, 420), 0};
  const Walker walker{.heading = random.chance(0.5F) ? 1.0F : -1.0F};
  const auto body = spawner.spawn(at, tw::Sprite{art::walker, walker.stance}, team, layer_at(Depth::actors), walker);
  const auto bar =
      spawner.spawn(tw::Position{0, -17, 0}, tw::Rectangle{{full_bar, 2}}, team, layer_at(Depth::actors), HealthBar{});
  spawner.set_parent(bar, body);
}

void fall(Walker& walker, glm::vec2& feet, const Ground& ground, float dt) {
  walker.velocity.y =
      std::min(walker.velocity.y + 2 * shell_gravity * dt, walker.stance == art::floating ? 80.0F : 600);
  if (ground.stops(feet, {walker.velocity.x * dt, 0})) walker.velocity.x = 0;
  if (!ground.stops(feet, {0, walker.velocity.y * dt})) return;
  if (walker.velocity.y > 0) walker.stance = art::Stance{};
  walker.velocity = {0, 0};
}

void stride(Walker& walker, glm::vec2& feet, const Ground& ground, tw::Random& random, float dt) {
  glm::vec2 next(feet.x + walker.heading * std::min(walking_speed * dt, 4.0F), feet.y - highest_step);
  const bool wall = ground.solid(next);
  const bool straying = std::abs(next.x - terrain_field.x / 2) > terrain_field.x / 2 - 16;
  if (wall && random.chance(0.5F)) {
    walker.velocity = {40 * walker.heading, -190};
    walker.stance = art::tumbling;
  } else if (wall || (straying && (next.x > terrain_field.x / 2) == (walker.heading > 0))) {
    walker.heading = -walker.heading;
  } else {
    const bool footing = ground.stops(next, {0, 2 * highest_step});
    feet = {next.x, footing ? std::floor(next.y) + 0.5F : feet.y};
    walker.stance = art::Stance{static_cast<std::uint32_t>(std::abs(feet.x) / 3) % art::strides};
  }
}

void fire(const Walker& walker, glm::vec2 from, tw::Random& random, const tw::Commands& commands) {
  const float seconds = random.between(1.7F, 2.9F);
  const Shell shell{{(walker.target - from.x) / seconds, -shell_gravity * seconds / 2}};
  commands.spawn(flat_position(from + glm::vec2(9 * walker.heading, -9)), tw::Sprite{art::shell}, shell,
                 tw::rotation_about({0, 0, 1}, tw::atan2(shell.velocity.y, shell.velocity.x)), layer_at(Depth::actors));
}

void walk(const tw::Tick& tick, tw::Entity self, Walker& walker, tw::Position& position, tw::Sprite& sprite,
          tw::Res<const Island> island, tw::Lookup<const tw::Mask> masks, tw::Res<const Population> population,
          tw::Commands commands) {
  const Ground ground{*island, masks};
  tw::Random random = tick.random(self);
  glm::vec2 feet(position.x, position.y + Walker::to_feet);
  if (walker.stance < art::tumbling && !ground.solid(feet + glm::vec2(0, 1))) walker.stance = art::tumbling;
  if (walker.reload <= 0) reload(walker, random, population->objects);

  const bool airborne = walker.stance >= art::tumbling;
  if (!airborne) walker.reload -= tick.dt;
  if (airborne) {
    fall(walker, feet, ground, tick.dt);
  } else if (walker.reload > aiming_time) {
    stride(walker, feet, ground, random, tick.dt);
  } else {
    walker.stance = art::aiming;
    walker.heading = walker.target > feet.x ? 1 : -1;
    if (walker.reload <= 0) fire(walker, position, random, commands);
  }
  position = {feet.x, feet.y - Walker::to_feet, 0};
  sprite = {art::walker, walker.stance, walker.heading < 0};
  if (walker.health <= 0 || feet.y > terrain_field.y) commands.despawn(self);
}

void fly(const tw::Tick& tick, tw::Entity self, Shell& shell, tw::Position& position, tw::Rotation& rotation,
         tw::Res<const Island> island, tw::Lookup<const tw::Mask> masks, tw::Send<Blast> blasts,
         tw::Commands commands) {
  glm::vec2 at = position;
  shell.next_puff -= tick.dt;
  if (shell.next_puff < 0) {
    shell.next_puff = 0.06F;
    commands.spawn(position, tw::Circle{1.2F}, tw::Color{255, 244, 236, 150}, layer_at(Depth::smoke),
                   Puff{.growth = 5, .life = 0.36F, .alpha = 150});
  }
  shell.velocity.y += shell_gravity * tick.dt;
  const bool hit = Ground{*island, masks}.stops(at, shell.velocity * tick.dt);
  position = flat_position(at);
  rotation = tw::rotation_about({0, 0, 1}, tw::atan2(shell.velocity.y, shell.velocity.x));
  if (hit) blasts.send(Blast{at, tick.random(self).between(14, 24)});
  if (hit || at.y > terrain_field.y) commands.despawn(self);
}

void explode(const tw::Tick& tick, tw::Events<Blast> blasts, tw::Res<const Island> island, tw::Lookup<tw::Mask> masks,
             tw::Res<Battle> battle, tw::Commands commands) {
  tw::Random random = tick.random();
  for (const auto& [center, radius] : blasts) {
    island->blast(masks, center, radius);
    ++battle->craters;
    const auto spawn_puff = [&, at = flat_position(center)](float size, tw::Color color, const Puff& puff) {
      commands.spawn(at, tw::Circle{size}, color, layer_at(Depth::fire), puff);
    };
    spawn_puff(radius, {255, 150, 50}, {.growth = 30, .life = 0.3F});
    spawn_puff(radius / 2, {255, 246, 196}, {.growth = 40, .life = 0.2F});
    for (int clod = 0; clod < 6; ++clod) {
      const Puff flight{{random.between(-70, 70), random.between(-190, -70)}, 2, 0, 0.7F};
      spawn_puff(random.between(1.2F, 2.6F), {124, 82, 56}, flight);
    }
  }
}

void hurt(tw::Events<Blast> blasts, const tw::Position& position, Walker& walker) {
  for (const Blast& blast : blasts) {
    const glm::vec2 away = glm::vec2(position) - blast.center;
    const float force = 1 - glm::length(away) / (2.2F * blast.radius);
    if (force <= 0) continue;
    walker.health -= 0.7F * force;
    walker.velocity = {away.x * 9 * force, -90 - 220 * force};
    walker.stance = art::tumbling;
  }
}

void drift(const tw::Tick& tick, tw::Entity self, Puff& puff, tw::Position& position, tw::Circle& circle,
           tw::Color& color, tw::Commands commands) {
  puff.age += tick.dt;
  puff.velocity.y += puff.weight * shell_gravity * tick.dt;
  position += glm::vec3(puff.velocity * tick.dt, 0);
  circle.radius += puff.growth * tick.dt;
  const float spent = std::min(puff.age / puff.life, 1.0F);
  color.a = static_cast<std::uint8_t>(puff.alpha * (1 - spent * spent));
  if (spent == 1) commands.despawn(self);
}

void show_health(tw::With<HealthBar>, const tw::Parent& parent, tw::Rectangle& bar, tw::Lookup<const Walker> walkers) {
  bar.size.x = full_bar * std::max(walkers[parent.entity].health, 0.0F);
}

/// Raises a new island, and clears away what its hills would bury.
void begin_round(tw::World& world, tw::Random& random) {
  world.resource<Island>().raise(world, random);
  world.each([](Walker& walker) { walker.health = 0; });
  std::vector<tw::Entity> shells;
  world.each([&](tw::Entity shell, tw::With<Shell>) { shells.push_back(shell); });
  for (const tw::Entity shell : shells) world.despawn(shell);
}

void keep_score(tw::World& world, tw::Random random) {
  auto& battle = world.resource<Battle>();
  if (battle.round == 0 || battle.craters >= Battle::craters_in_a_round) {
    battle = {battle.round + 1, 0, battle.sign};
    begin_round(world, random);
  }
  std::array<char, tw::Text::max_bytes> line{};
  const char* end =
      fmt::format_to_n(line.data(), line.size(), "Round {}   Craters {:3}", battle.round, battle.craters).out;
  const tw::Text text({line.data(), end});
  if (world.get<tw::Text>(battle.sign).view() != text.view()) world.edit<tw::Text>(battle.sign) = text;
}

void build_terrain(tw::Simulation& sim, const Settings& settings) {
  tw::Random random(~settings.seed);
  spawn_backdrop(sim, random);
  sim.add_resource(Island{});
  const tw::Entity sign = sim.spawn(tw::Position{0, -356, 0}, tw::Text(), tw::Scale(2), layer_at(Depth::signs, 0));
  sim.add_resource(Battle{.sign = sign});
  keep_score(sim, random);

  populate<Walker>(sim, settings, [](auto& spawner, tw::Random& spawn_random) { spawn_walker(spawner, spawn_random); });
  sim.add_system<walk>("walk");
  sim.add_system<fly>("fly");
  sim.add_system<explode>("explode");
  sim.add_system<hurt>("hurt");
  sim.add_system<drift>("drift");
  sim.add_system<show_health>("show health");
  sim.add_system("keep score", [](const tw::Tick& tick, tw::World& world) { keep_score(world, tick.random()); });
}

}  // namespace

const Scene terrain{"terrain", 16, 900, Walker::to_feet, build_terrain, terrain_field};

}  // namespace scenes
