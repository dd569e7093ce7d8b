// A company's soldiers are recruited, counted, and told where to stand.
#include "skirmish/rules/assets.hpp"
#include "skirmish/rules/battle.hpp"

namespace skirmish {
namespace {

constexpr float alert_distance = 26;  ///< Between banners.
constexpr tw::Duration time_to_recruit = 20s;

bool is_in_camp(const Company& company, const tw::Position& banner) { return std::abs(banner.z - company.camp.y) < 10; }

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
             tw::Res<const Terrain> terrain, tw::Commands commands, tw::Without<Soldier>) {
  if (company.muster.running() || company.strength() == company.size) return;
  if (company.filled == 0) {
    orders = {.queue = {Order{self, on_map(position)}}};
    position = terrain->ground(company.camp);
    commands.teleport(self, position);
    company.muster = tw::Timer::after(tick, time_to_recruit);
  } else if (is_in_camp(company, position)) {
    company.muster = tw::Timer::after(tick, time_to_recruit / 4);
  }
}

void recruit(const tw::Tick& tick, tw::Entity self, Company& company, const tw::Position& banner,
             tw::Res<const Terrain> terrain, tw::Commands commands) {
  if (company.muster.poll(tick) == 0) return;
  if (company.filled != 0 && !is_in_camp(company, banner)) return;  // It has left too soon.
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

}  // namespace

void add_rank_systems(tw::Simulation& sim) {
  sim.add_system<call_roll>("call the roll");
  sim.add_system<form_up>("form up");
  sim.add_system<regroup>("regroup");
  sim.add_system<recruit>("recruit");
}

}  // namespace skirmish
