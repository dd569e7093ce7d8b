// Blows, arrows and wounds.
#include "skirmish/rules/assets.hpp"
#include "skirmish/rules/battle.hpp"
#include "sound/play.hpp"

namespace skirmish {
namespace {

constexpr float arrow_damage = 22;
constexpr float arrow_speed = 26;
constexpr float seconds_to_heal = 40;

struct Hit {
  tw::Entity victim;
  Kind by;
  float damage;
};

struct Arrow {
  Side side;
  glm::vec3 from;
  glm::vec3 to;
  float progress = 0;  ///< From 0 to 1.
};

/// Uses the weapon if it is ready. A company's weapons drift apart, as each takes its own time to be ready again.
bool try_to_use(Weapon& weapon, const tw::Tick& tick, tw::Entity soldier, tw::Duration reload) {
  if (tick.time < weapon.ready) return false;
  weapon = {tick.time, tick.time + reload + tick.random(soldier).below(600) * 1ms};
  return true;
}

/// A blow is harder from higher ground, and at a gallop.
void strike(const tw::Tick& tick, tw::Entity self, const Soldier& soldier, const Foe& foe, const Motion& motion,
            const tw::Position& position, Weapon& weapon, tw::Send<Hit> hits, tw::Commands commands) {
  if (!foe.entity || glm::distance(on_map(foe.position), on_map(position)) > melee_range) return;
  if (!try_to_use(weapon, tick, self, 800ms)) return;
  const float height_bonus = std::clamp(position.y - foe.position.y, -0.4F, 0.4F);
  const float charge_bonus = std::max(glm::length(motion.velocity) - 5, 0.0F);
  hits.send({foe.entity, soldier.kind, stats(soldier.kind).damage * (1 + height_bonus + charge_bonus)});
  if (soldier.slot % 12 == 0) commands.notify(sound::Play{self, index(Sample::clash), position});
}

void shoot(const tw::Tick& tick, tw::Entity self, const Soldier& soldier, const Post& post, const Foe& foe,
           const tw::Position& position, Weapon& weapon, tw::Res<const Terrain> terrain, tw::Commands commands) {
  if (!post.volley || foe.entity || !try_to_use(weapon, tick, self, 3s)) return;
  tw::Random random = tick.random(self);
  const glm::vec2 scatter{random.between(-6, 6), random.between(-5, 5)};
  const Arrow arrow{soldier.side, position + glm::vec3(0, 1.5F, 0), terrain->ground(*post.volley + scatter)};
  commands.spawn(arrow, tw::Position(arrow.from), tw::facing(arrow.to - arrow.from), meshes::arrow,
                 tw::Material{.casts_shadow = false});
  if (soldier.slot % 16 == 0) commands.notify(sound::Play{self, index(Sample::bowshot), position});
}

void fly(const tw::Tick& tick, Arrow& arrow, tw::Out<tw::Position> position, tw::Out<tw::Rotation> rotation) {
  const float distance = glm::distance(arrow.from, arrow.to) + 1;
  const float t = arrow.progress = std::min(arrow.progress + arrow_speed * tick.dt / distance, 1.0F);
  const glm::vec3 loft(0, 0.8F * distance, 0);
  position = glm::mix(arrow.from, arrow.to, t) + loft * (t * (1 - t));
  rotation = tw::facing(arrow.to - arrow.from + loft * (1 - 2 * t));
}

void land(tw::Entity self, const Arrow& arrow, tw::Res<const tw::Grid<Soldier>> soldiers, tw::Send<Hit> hits,
          tw::Commands commands) {
  if (arrow.progress < 1) return;
  const auto* struck = soldiers->nearest(arrow.to, 1, [&](const auto& other) { return other.data.side != arrow.side; });
  if (struck) hits.send({struck->entity, Kind::archer, arrow_damage});
  commands.despawn(self);
}

/// It runs first, on the hits of the tick before, so that no thread has to wait for it. A victim may have died since.
void wound(tw::Events<Hit> hits, tw::Lookup<const Soldier> soldiers, tw::Lookup<Health> healths) {
  for (const auto& [victim, by, damage] : hits) {
    const Soldier* soldier = soldiers.find(victim);
    if (!soldier) continue;
    healths[victim].share -= damage * (soldier->kind == stats(by).prey ? 2.0F : 1.0F) / stats(soldier->kind).health;
  }
}

void heal_or_fall(const tw::Tick& tick, tw::Entity self, const Post& post, Health& health, tw::Commands commands) {
  if (health.share <= 0) {
    commands.despawn(self);
  } else if (!post.alert) {
    health.share = std::min(health.share + tick.dt / seconds_to_heal, 1.0F);
  }
}

}  // namespace

void add_combat_systems(tw::Simulation& sim) {
  const auto until_won = [](tw::Res<const Battle> battle) { return !battle->winner; };
  sim.add_system<strike>("strike", {.when = until_won});
  sim.add_system<shoot>("shoot", {.when = until_won});
  sim.add_system<fly>("fly");
  sim.add_system<land>("land");
  sim.add_system<wound>("wound", {.first = true});
  sim.add_system<heal_or_fall>("heal or fall", {.first = true});
}

}  // namespace skirmish
