#include "skirmish/rules/battle.hpp"

#include "skirmish/rules/assets.hpp"
#include "skirmish/rules/players.hpp"
#include "sound/play.hpp"

namespace skirmish {
namespace {

/// An army stands in columns of these companies, from the front to the rear. A larger one has more columns, and a
/// wider field, so a battle of any size is as dense.
constexpr std::array column_kinds{Kind::spearman, Kind::archer, Kind::spearman, Kind::rider};
constexpr int column_size = Company::full_size * column_kinds.size();
constexpr float column_width = 24;
constexpr float beacon_spacing = 80;

constexpr float seconds_to_capture = 6;
constexpr std::uint32_t seconds_to_win_with_all_beacons = 120;

void deploy_army(tw::World& world, Side side, int soldiers) {
  const Terrain& terrain = world.resource<Terrain>();
  const int columns = (soldiers + column_size - 1) / column_size;
  for (int i = 0; soldiers > 0; ++i, soldiers -= Company::full_size) {
    const int row = i / columns;
    const float x = terrain.width() * (static_cast<float>(i % columns) + 0.5F) / static_cast<float>(columns);
    const glm::vec2 camp = glm::vec2(x, 0) - forward(side) * (58 + 12 * static_cast<float>(row));
    const Company company{.side = side,
                          .kind = column_kinds[row],
                          .size = std::min(soldiers, Company::full_size),
                          .facing = forward(side),
                          .camp = camp,
                          .muster = tw::Timer::at({})};
    world.spawn(company, Orders{}, Scouting{.objective = {x, 0}}, tw::Position(terrain.ground(camp)), meshes::banner,
                color_of(side));
  }
}

void deploy_scenery(tw::World& world, int beacons, tw::Random& random) {
  const Terrain& terrain = world.resource<Terrain>();
  for (int i = 0; i < beacons; ++i) {
    const float x = terrain.width() * (static_cast<float>(i) + 0.5F) / static_cast<float>(beacons);
    world.spawn(Beacon{}, tw::Position(terrain.ground({x, 0})), meshes::beacon);
  }
  for (int column = 0; column + 1 < terrain.columns(); column += meshes::columns_per_tile) {
    world.spawn(tw::Position(Terrain::place_of({column, 0}).x, 0, 0), meshes::ground(column), ground_layer,
                tw::Material{.casts_shadow = false});
  }
  // Trees grow where the going is slow, which armies go round.
  for (int tries = 0; tries < 5 * terrain.columns(); ++tries) {
    const glm::vec2 place{random.between(0, terrain.width()), random.between(-1, 1) * Terrain::half_depth};
    if (terrain.pace(place) > 0.72F || terrain.ground(place).y < 0.5F) continue;
    world.spawn(tw::Position(terrain.ground(place)), tw::Scale(random.between(0.7F, 1.3F)), meshes::tree);
  }
}

/// The side with more soldiers near a beacon takes it over, at full speed if it has twice as many.
void contest(const tw::Tick& tick, tw::Entity self, const tw::Position& position, Beacon& beacon,
             tw::Res<const tw::Grid<Company>> companies, tw::Commands commands) {
  std::array<float, 2> present{};
  companies->within(position, Beacon::radius, [&](const tw::Grid<Company>::Item& company) {
    present[index(company.data.side)] += static_cast<float>(company.data.strength());
  });
  const auto [red, blue] = present;
  const float pull = std::clamp(3 * (blue - red) / std::max(blue + red, 1.0F), -1.0F, 1.0F);
  beacon.control = std::clamp(beacon.control + pull * tick.dt / seconds_to_capture, -1.0F, 1.0F);

  const Side leader = beacon.control > 0 ? Side::blue : Side::red;
  if (beacon.holder == leader) return;
  beacon.holder = std::abs(beacon.control) == 1 ? std::optional(leader) : std::nullopt;
  if (beacon.holder) commands.notify(sound::Play{self, index(Sample::horn), position});
}

void score(const tw::Tick& tick, tw::Query<const Beacon> beacons, tw::Res<Battle> battle) {
  if (battle->winner) return;
  beacons.each([&](const Beacon& beacon) {
    if (beacon.holder) ++battle->points[index(*beacon.holder)];
  });
  const auto [red, blue] = battle->points;
  if (red == blue || std::max(red, blue) < battle->goal) return;
  battle->winner = red > blue ? Side::red : Side::blue;
  battle->won_at = tick.time;
}

}  // namespace

void deploy(tw::World& world) {
  std::vector<tw::Entity> everything;
  world.each([&](tw::Entity entity, const tw::Position&) { everything.push_back(entity); });
  for (const tw::Entity entity : everything) world.despawn(entity);

  auto& battle = world.resource<Battle>();
  const int blue_soldiers = static_cast<int>(battle.units / 2);
  const int red_soldiers = static_cast<int>(battle.units) - blue_soldiers;
  const float width = column_width * std::max(std::ceil(static_cast<float>(red_soldiers) / column_size), 3.0F);
  const auto beacons = static_cast<int>(std::round(width / beacon_spacing));
  battle = {battle.units, battle.seed, battle.round, battle.first_tick, beacons * seconds_to_win_with_all_beacons};

  tw::Random random(tw::Random(battle.seed).bits() + battle.round);
  world.resource<Terrain>() = Terrain::generate(width, beacons, random);
  deploy_scenery(world, beacons, random);
  deploy_army(world, Side::red, red_soldiers);
  deploy_army(world, Side::blue, blue_soldiers);
}

void set_up(tw::Simulation& sim, std::uint32_t units, std::uint64_t seed) {
  if (units > max_units) throw tw::Error("a battle has at most " + std::to_string(max_units) + " units");
  sim.add_resource(Battle{units, seed});
  sim.add_resource(Terrain{});
  deploy(sim);

  add_rank_systems(sim);
  add_company_systems(sim);
  sim.add_system<score>("score", {.every = static_cast<int>(tick_rate)});
  sim.add_system<contest>("contest");
  add_soldier_systems(sim);
  add_combat_systems(sim);
  add_effect_systems(sim);
  add_player_systems(sim);

  sim.add_to_snapshots<Battle, Beacon, Company, Health, Orders, Seats, Soldier, Terrain>();
}

}  // namespace skirmish
