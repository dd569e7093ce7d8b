// Companies carry out their orders. Each is one entity, which its soldiers follow.
//
// There are too few companies to share among threads. `Without<Soldier>` shows that moving a banner moves no soldier,
// so these systems run beside those of the soldiers.
#include "skirmish/rules/battle.hpp"
#include "skirmish/rules/pathfinding.hpp"

namespace skirmish {
namespace {

using Companies = tw::Grid<Company>;
using Beacons = tw::Grid<Beacon>;

constexpr float sight = 50;
constexpr float stale_path = 7;  ///< How far a target may stray from the end of the path to it.
constexpr float elbow_room = 12;
constexpr int ticks_to_find_a_path = 5;

struct PathFound {
  tw::Entity company;
  tw::List<glm::vec2> path;
};

void obey(tw::Events<Order> given, tw::Lookup<Orders> all, tw::Res<const Terrain> terrain) {
  for (Order order : given) {
    Orders& orders = all[order.company];
    order.goal = terrain->clamp(order.goal);
    if (!order.queued) {
      const bool is_repeat = orders.queue.size() == 1 && orders.queue.front().target == order.target &&
                             (order.target || orders.queue.front().goal == order.goal);
      if (is_repeat) continue;
      orders = {};
    }
    if (orders.queue.size() < Orders::max_queued) orders.queue.push_back(order);
  }
}

void scout(const tw::Tick& tick, tw::Entity self, const Company& company, const tw::Position& position,
           Scouting& scouting, tw::Res<const Companies> companies, tw::Res<const Beacons> beacons) {
  const auto is_enemy = [&](const Companies::Item& other) {
    return other.data.side != company.side && other.data.filled != 0;
  };
  const auto* enemy = companies->nearest(position, sight, is_enemy);
  scouting.enemy = enemy ? enemy->entity : tw::Entity{};
  scouting.enemy_place = on_map(enemy ? enemy->position : position);
  scouting.enemy_distance = enemy ? glm::distance(scouting.enemy_place, on_map(position)) : Scouting{}.enemy_distance;

  if ((tick.number + self.index) % 15 != 0) return;  // The rest changes slowly.
  const auto* prey = companies->nearest(position, sight, [&](const Companies::Item& other) {
    return is_enemy(other) && other.data.kind == stats(company.kind).prey;
  });
  scouting.prey = prey ? prey->entity : tw::Entity{};
  const auto* beacon =
      beacons->nearest(position, 130, [&](const Beacons::Item& each) { return each.data.holder != company.side; });
  if (beacon) scouting.objective = on_map(beacon->position);
}

/// Keeps the goal of an attack on its target, and drops the order once the target is wiped out.
void pursue(const Company& company, Orders& orders, tw::Lookup<const Company> companies,
            tw::Lookup<const tw::Position> positions) {
  if (orders.queue.empty() || !orders.queue.front().target) return;
  const Company* target = companies.find(orders.queue.front().target);
  if (target && target->side != company.side && target->filled != 0) {
    orders.queue.edit(0).goal = on_map(positions[orders.queue.front().target]);
  } else {
    orders.queue.pop_front();
    orders = {.queue = orders.queue};
  }
}

/// A search runs in the background, and answers in a tick that every machine agrees on.
void plan(const tw::Tick& tick, tw::Entity self, const tw::Position& position, Orders& orders,
          tw::Res<const Terrain> terrain, tw::Commands commands) {
  if (orders.queue.empty() || orders.path_due != 0) return;
  const glm::vec2 from = on_map(position);
  const glm::vec2 to = orders.queue.front().goal;
  if (!orders.path.empty() && glm::distance(orders.path.back(), to) < stale_path) return;
  orders.path_due = tick.number + ticks_to_find_a_path;
  commands.start_due(orders.path_due, Order{self, to - from},
                     [self, from, to, map = *terrain] { return PathFound{self, find_path(map, from, to)}; });
}

void receive_paths(const tw::Tick& tick, tw::Events<PathFound> found, tw::Lookup<Orders> all) {
  for (const auto& [company, path] : found) {
    Orders* orders = all.find(company);
    if (orders && orders->path_due == tick.number) *orders = {orders->queue, path};
  }
}

/// A company stops for an enemy that bars its way, and archers stop once their target is in range.
bool is_held_up(const Company& company, const Scouting& scouting, const Order& order, const glm::vec3& position,
                glm::vec2 way) {
  // The banners of two full companies are 7 m apart when their front ranks meet. A remnant must come closer.
  const float contact = 2 + static_cast<float>(company.strength()) / Company::files;
  const float range = company.kind == Kind::archer ? bow_range(position.y) - 4 : contact / 2;
  if (order.target && glm::distance(order.goal, on_map(position)) < range) return true;
  return scouting.enemy_distance < contact && glm::dot(way, scouting.enemy_place - on_map(position)) > 0;
}

void march(const tw::Tick& tick, Company& company, Orders& orders, const Scouting& scouting, tw::Position& position,
           tw::Res<const Terrain> terrain, tw::Without<Soldier>) {
  const glm::vec2 place = on_map(position);
  const bool has_way = company.filled != 0 && !orders.path.empty() && !orders.queue.empty();
  const glm::vec2 way = has_way ? direction_or(orders.path.front() - place, company.facing) : company.facing;
  company.marching = has_way && !is_held_up(company, scouting, orders.queue.front(), position, way);

  const glm::vec2 look = company.marching ? way : direction_or(scouting.enemy_place - place, way);
  const float bearing =
      tw::atan2(company.facing.x * look.y - company.facing.y * look.x, glm::dot(company.facing, look));
  company.facing += glm::vec2(-company.facing.y, company.facing.x) * std::clamp(bearing, -1.0F, 1.0F) * tick.dt;
  company.facing = direction_or(company.facing, way);
  if (!company.marching) return;

  // The banner is a little slower than the men, so that stragglers catch up.
  position = terrain->ground(place + way * (0.85F * stats(company.kind).speed * terrain->pace(place) * tick.dt));
  if (glm::distance(orders.path.front(), place) > (orders.path.size() > 1 ? 6.0F : 2.0F)) return;
  orders.path.pop_front();
  if (orders.path.empty() && !orders.queue.front().target) orders.queue.pop_front();
}

void make_room(const tw::Tick& tick, tw::Entity self, const Company& company, tw::Position& position,
               tw::Res<const Companies> companies, tw::Res<const Terrain> terrain, tw::Without<Soldier>) {
  if (company.filled == 0) return;
  glm::vec2 push(0);
  companies->within(position, elbow_room, [&](const Companies::Item& other) {
    if (other.data.side != company.side || other.data.filled == 0 || other.entity == self) return;
    const glm::vec2 away = on_map(position) - on_map(other.position);
    push += direction_or(away, {self < other.entity ? -1 : 1, 0}) * (elbow_room - glm::length(away));
  });
  const glm::vec2 place = on_map(position);
  position = terrain->ground(place + limited(push / 2.0F, 2 * terrain->pace(place)) * tick.dt);
}

}  // namespace

void add_company_systems(tw::Simulation& sim) {
  sim.add_resource(Companies(24));
  sim.add_resource(Beacons(128));
  sim.add_system<Companies::rebuild>("index companies");
  sim.add_system<Beacons::rebuild>("index beacons");
  sim.add_system<obey>("obey");
  sim.add_system<receive_paths>("receive paths");
  sim.add_system<pursue>("pursue");
  sim.add_system<plan>("plan");
  sim.add_system<scout>("scout");
  sim.add_system<march>("march");
  sim.add_system<make_room>("make room");
}

}  // namespace skirmish
