// Soldiers are recruited, keep formation, find foes and move. These systems are most of a tick's work.
#include "skirmish/rules/assets.hpp"
#include "skirmish/rules/battle.hpp"

namespace skirmish {
namespace {

using Soldiers = tw::Grid<Soldier>;

constexpr float alert_distance = 26;  ///< Between banners.
constexpr float foe_distance = 5;
constexpr float leash = 9;  ///< How far from his post a soldier follows a foe.
constexpr float body_width = 1.15F;
constexpr tw::Duration time_to_recruit = 20s;

/// The ranks close up as men fall: a soldier's place goes by how many of the living have a lower slot.
glm::vec2 place_in_formation(const Company& company, glm::vec2 banner, int slot) {
  const int place = std::popcount(company.filled & ((std::uint64_t{1} << slot) - 1));
  const glm::ivec2 seat(place % Company::files, place / Company::files);
  const glm::ivec2 last(std::min(company.strength(), Company::files) - 1, (company.strength() - 1) / Company::files);
  const glm::vec2 offset = (glm::vec2(last) / 2.0F - glm::vec2(seat)) * stats(company.kind).spacing;
  return banner + company.facing * offset.y + glm::vec2(company.facing.y, -company.facing.x) * offset.x;
}

void call_roll(tw::Events<tw::Removed<Soldier>> fallen, tw::Lookup<Company> companies) {
  for (const auto& [entity, soldier, despawned] : fallen) {
    if (Company* company = companies.find(soldier.company)) company->filled &= ~(std::uint64_t{1} << soldier.slot);
  }
}

/// A company that is wiped out starts again from its camp, and marches back to where it fell.
void regroup(const tw::Tick& tick, tw::Entity self, Company& company, Orders& orders, tw::Position& position,
             tw::Res<const Terrain> terrain, tw::Commands commands) {
  if (company.muster.running() || company.strength() == company.size) return;
  if (company.filled == 0) {
    orders = {.queue = {Order{self, on_map(position)}}};
    position = terrain->ground(company.camp);
    commands.teleport(self, position);
    company.muster = tw::Timer::after(tick, time_to_recruit);
  } else if (std::abs(position.z - company.camp.y) < 10) {
    company.muster = tw::Timer::after(tick, time_to_recruit / 4);
  }
}

void recruit(const tw::Tick& tick, tw::Entity self, Company& company, const tw::Position& banner,
             tw::Res<const Terrain> terrain, tw::Commands commands) {
  if (company.muster.poll(tick) == 0) return;
  if (company.filled != 0 && std::abs(banner.z - company.camp.y) >= 10) return;  // It has left too soon.
  const std::uint64_t veterans = std::exchange(company.filled, (std::uint64_t{1} << company.size) - 1);
  for (int slot = 0; slot < company.size; ++slot) {
    if ((veterans >> slot & 1) != 0) continue;
    commands.spawn(Soldier{self, company.side, company.kind, slot}, Health{}, Post{}, Foe{}, Weapon{},
                   Motion{.facing = company.facing},
                   tw::Position(terrain->ground(place_in_formation(company, on_map(banner), slot))),
                   tw::facing({company.facing.x, 0, company.facing.y}), meshes::soldier(company.side, company.kind),
                   tw::Animation{});
  }
}

void form_up(const Soldier& soldier, Post& post, tw::Lookup<const Company> companies,
             tw::Lookup<const Scouting> scoutings, tw::Lookup<const Orders> all_orders,
             tw::Lookup<const tw::Position> positions) {
  const Company& company = companies[soldier.company];
  const Scouting& scouting = scoutings[soldier.company];
  const tw::Position& banner = positions[soldier.company];
  post = {place_in_formation(company, on_map(banner), soldier.slot), company.facing,
          scouting.enemy_distance < alert_distance};
  if (soldier.kind != Kind::archer || company.marching || scouting.enemy_distance > bow_range(banner.y)) return;

  // Archers shoot at the company that they were told to attack, or else at the nearest.
  const tw::List<Order>& queue = all_orders[soldier.company].queue;
  const bool can_obey =
      !queue.empty() && queue.front().target && glm::distance(queue.front().goal, on_map(banner)) < bow_range(banner.y);
  post.volley = can_obey ? queue.front().goal : scouting.enemy_place;
}

/// A search is costly, so each soldier makes one in every eighth tick, and between those keeps his eye on the same foe.
void find_foe(const tw::Tick& tick, const Soldier& soldier, const Post& post, const tw::Position& position, Foe& foe,
              tw::Res<const Soldiers> soldiers, tw::Lookup<const tw::Position> positions) {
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
  const glm::vec2 look = foe.entity ? to_foe : (runs ? motion.velocity : post.facing);
  motion.facing = direction_or(motion.facing + direction_or(look, post.facing) * (8 * tick.dt), post.facing);
}

void jostle(const tw::Tick& tick, const tw::Position& position, Motion& motion, tw::Res<const Soldiers> soldiers) {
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
  sim.add_system<call_roll>("call the roll");
  sim.add_system<regroup>("regroup");
  sim.add_system<recruit>("recruit");
  sim.add_system<Soldiers::rebuild>("index soldiers");
  sim.add_system<form_up>("form up");
  sim.add_system<find_foe>("find foes");
  sim.add_system<steer>("steer");
  sim.add_system<jostle>("jostle");
  sim.add_system<walk>("walk");
  sim.add_system<turn>("turn");
}

}  // namespace skirmish
