// A small strategy game that prints how long its ticks take. scripts/compare-builds builds it as a user would, in Debug
// and in Release.
#include <cstdio>

#include <tickwork/sim.hpp>

namespace {

struct Unit {
  int side;
};
struct Velocity {
  glm::vec3 value;
};
struct Health {
  float points = 100;
};
struct Weapon {
  tw::Entity target;
  float reload = 0;
};
struct Hit {
  tw::Entity target;
  float damage;
};
using Units = tw::Grid<Unit>;

constexpr int unit_count = 3600;
constexpr float sight = 6;

void spawn_unit(auto& spawner, tw::Random& random, int side) {
  const tw::Position position{random.between(-120, 120), random.between(-120, 120)};
  spawner.spawn(Unit{side}, position, tw::Rotation{}, Velocity{}, Health{}, Weapon{}, tw::Color{});
}

void look_around(const tw::Tick& tick, tw::Res<const Units> units, const Unit& unit, const tw::Position& position,
                 Velocity& velocity, Weapon& weapon) {
  glm::vec3 push(0);
  float nearest = sight * sight;
  weapon.target = {};
  units->within(position, sight, [&](const Units::Item& other) {
    const glm::vec3 offset = other.position - position;
    const float distance = glm::dot(offset, offset);
    push -= offset / (distance + 0.5F);
    if (other.data.side == unit.side || distance >= nearest) return;
    nearest = distance;
    weapon.target = other.entity;
  });
  velocity.value += (push * 4.0F - position * 0.01F - velocity.value) * tick.dt;
}

void march(const tw::Tick& tick, const Velocity& velocity, tw::Position& position, tw::Rotation& rotation) {
  position += velocity.value * tick.dt;
  rotation = tw::facing(velocity.value);
}

void shoot(const tw::Tick& tick, const tw::Position& position, Weapon& weapon, tw::Send<Hit> hits,
           tw::Commands commands) {
  weapon.reload -= tick.dt;
  if (weapon.reload > 0 || !weapon.target) return;
  weapon.reload = 1;
  hits.send({weapon.target, 12});
  commands.spawn(position, tw::Lifetime::after(tick, std::chrono::milliseconds(200)));
}

void wound(tw::Events<Hit> hits, tw::Lookup<Health> healths) {
  for (const Hit& hit : hits) {
    if (Health* health = healths.find(hit.target)) health->points -= hit.damage;
  }
}

void replace_fallen(const tw::Tick& tick, tw::Entity entity, const Unit& unit, const Health& health,
                    tw::Commands commands) {
  if (health.points > 0) return;
  commands.despawn(entity);
  tw::Random random = tick.random(entity);
  spawn_unit(commands, random, unit.side);
}

}  // namespace

int main() {
  tw::Simulation sim({.threads = 1});
  tw::Random random(1);
  for (int i = 0; i < unit_count; ++i) spawn_unit(sim, random, i % 2);
  sim.add_resource(Units(sight));
  sim.add_system<Units::rebuild>("index");
  sim.add_system<look_around>("look around");
  sim.add_system<march>("march");
  sim.add_system<shoot>("shoot");
  sim.add_system<wound>("wound");
  sim.add_system<replace_fallen>("replace the fallen");

  std::vector<tw::Duration> ticks(600);
  tw::Clock clock;
  for (tw::Duration& length : ticks) {
    const tw::Duration start = clock.now();
    sim.step();
    sim.publish();
    length = clock.now() - start;
  }
  std::ranges::sort(ticks);
  std::printf("%.3f %016llx\n", tw::to_seconds(ticks[ticks.size() / 2]) * 1000,
              static_cast<unsigned long long>(sim.state_hash()));
}
