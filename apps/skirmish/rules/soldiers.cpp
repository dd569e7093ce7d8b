// Soldiers find foes and move. These systems are most of a tick's work.
#include "skirmish/rules/battle.hpp"

namespace skirmish {
namespace {

using Soldiers = tw::Grid<Soldier>;

constexpr float foe_distance = 5;
constexpr float leash = 9;  ///< How far from his post a soldier follows a foe.
constexpr float body_width = 1.15F;

/// A search is costly, so each soldier makes one in every eighth tick, and between those keeps his eye on the same foe.
void find_foe(const tw::Tick& tick, const Soldier& soldier, const Post& post, const tw::Position& position, Foe& foe,
              tw::Res<const Soldiers> soldiers, tw::Lookup<const tw::Position, tw::With<Soldier>> positions) {
  if (!post.alert || glm::distance(post.place, on_map(position)) > leash) {
    foe = {};
  } else if ((tick.number + soldier.slot) % 8 == 0) {
    const auto* found = soldiers->nearest(position, soldier.kind == Kind::archer ? melee_range : foe_distance,
                                          [&](const Soldiers::Item& other) { return other.data.side != soldier.side; });
    foe = found ? Foe{found->entity, found->position} : Foe{};
  } else if (foe.entity) {
    const tw::Position* now = positions.find(foe.entity);
    foe = now ? Foe{foe.entity, *now} : Foe{};
  }
}

void steer(const tw::Tick& tick, const Soldier& soldier, const Post& post, const Foe& foe, const tw::Position& position,
           Motion& motion) {
  const glm::vec2 to_foe = on_map(foe.position) - on_map(position);
  const glm::vec2 way = foe.entity ? to_foe - limited(to_foe, 0.8F * melee_range) : post.place - on_map(position);
  motion.velocity += (limited(3.0F * way, stats(soldier.kind).speed) - motion.velocity) * (5 * tick.dt);
  if (glm::dot(motion.velocity, motion.velocity) < 1e-6F) motion.velocity = {0, 0};

  const bool runs = glm::dot(motion.velocity, motion.velocity) > 1;
  const glm::vec2 ahead = runs ? motion.velocity : post.facing;
  const glm::vec2 look = foe.entity ? to_foe : ahead;
  motion.facing = direction_or(motion.facing + direction_or(look, post.facing) * (8 * tick.dt), post.facing);
}

void jostle(const tw::Tick& tick, const tw::Position& position, Motion& motion, tw::Res<const Soldiers> soldiers,
            tw::With<Soldier>) {
  glm::vec2 push(0);
  soldiers->within(position, body_width, [&](const Soldiers::Item& other) {
    const glm::vec2 away = on_map(position) - on_map(other.position);
    push += away * (body_width / (glm::length(away) + 0.01F) - 1);
  });
  motion.velocity += limited(push, 1) * (60 * tick.dt);
}

void walk(const tw::Tick& tick, const Motion& motion, tw::Position& position, tw::Res<const Terrain> terrain) {
  const glm::vec2 place = on_map(position);
  position = terrain->ground(place + motion.velocity * (terrain->pace(place) * tick.dt));
}

void turn(const Motion& motion, tw::Out<tw::Rotation> rotation) {
  rotation = tw::facing({motion.facing.x, 0, motion.facing.y});
}

}  // namespace

void add_soldier_systems(tw::Simulation& sim) {
  sim.add_resource(Soldiers(2.5F));
  sim.add_system<Soldiers::rebuild>("index soldiers");
  sim.add_system<find_foe>("find foes");
  sim.add_system<steer>("steer");
  sim.add_system<jostle>("jostle");
  sim.add_system<walk>("walk");
  sim.add_system<turn>("turn");
}

}  // namespace skirmish
