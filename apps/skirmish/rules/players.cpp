#include "skirmish/rules/players.hpp"

#include "skirmish/rules/battle.hpp"
#include "skirmish/rules/commander.hpp"

namespace skirmish {
namespace {

using tw::net::From;

void seat(tw::Events<tw::net::Joined> joiners, tw::Events<tw::net::Left> leavers, tw::Events<From<Vote>> votes,
          tw::Res<Seats> seats) {
  for (const auto& [player] : leavers) seats->of[player] = {};
  for (const auto& [player, returning] : joiners)
    seats->of[player].side = seats->count(Side::red) <= seats->count(Side::blue) ? Side::red : Side::blue;
  for (const auto& [player, vote] : votes) {
    if (seats->of[player].side) seats->of[player].vote = vote;
  }
}

/// A command is as untrusted as its sender, who may order only its own side's companies.
void take_orders(tw::Events<From<Order>> sent, tw::Res<const Seats> seats, tw::Lookup<const Company> companies,
                 tw::Send<Order> orders) {
  for (const auto& [player, order] : sent) {
    const Company* company = companies.find(order.company);
    if (company && company->side == seats->of[player].side) orders.send(order);
  }
}

void command_by_computer(const tw::Tick& tick, tw::Entity self, const Company& company, const Scouting& scouting,
                         const Orders& orders, tw::Res<const Seats> seats, tw::Res<const Battle> battle,
                         tw::Send<Order> sent) {
  if (!is_turn_of(self, tick.number - battle->first_tick) || seats->count(company.side) > 0) return;
  sent.send(choose_order(self, company, scouting, orders, tick.random(self)));
}

/// With no players, as on an idle server, one battle follows another.
bool vote_is_over(const tw::Tick& tick, tw::Res<const Seats> seats, tw::Res<const Battle> battle) {
  if (seats->count(Side::red) + seats->count(Side::blue) == 0) return battle->is_long_over(tick.time);
  return std::ranges::none_of(seats->of, [](const Seats::Seat& each) { return each.side && !each.vote; });
}

void count_votes(const tw::Tick& tick, tw::World& world, tw::Commands commands) {
  auto& seats = world.resource<Seats>().of;
  const auto count = [&](Vote vote) { return std::ranges::count(seats, vote, &Seats::Seat::vote); };
  if (count(Vote::finish) > 0 && count(Vote::rematch) == 0) {
    commands.stop();
  } else {
    ++world.resource<Battle>().round;
    world.resource<Battle>().first_tick = tick.number;
    deploy(world);
  }
  for (Seats::Seat& each : seats) each.vote.reset();
}

}  // namespace

void add_player_systems(tw::Simulation& sim) {
  sim.add_resource(Seats{});
  sim.add_system<seat>("seat", {.first = true});
  sim.add_system<take_orders>("take orders", {.first = true});
  sim.add_system<command_by_computer>("computer", {.first = true});
  sim.add_system<count_votes>("count votes", {.when = vote_is_over});
}

void add_commands(tw::net::Match& match, tw::Simulation& sim, const Autopilot& autopilot) {
  // A bot thinks as the computer does, but is a player like any other: its orders cross the network and are recorded.
  match.add_command<Order>([&sim, autopilot](int player) {
    std::vector<Order> chosen;
    if (!autopilot.gives_orders) return chosen;
    const std::optional<Side> side = sim.resource<Seats>().of[player].side;
    const std::int64_t tick = sim.moment().tick;
    sim.each([&](tw::Entity entity, const Company& company, const Scouting& scouting, const Orders& orders) {
      if (company.side == side && is_turn_of(entity, tick - sim.resource<Battle>().first_tick))
        chosen.push_back(choose_order(entity, company, scouting, orders, tw::Random(tick << 24 ^ entity.index)));
    });
    return chosen;
  });
  match.add_command<Vote>([&sim, autopilot](int player) {
    const bool is_due =
        sim.resource<Battle>().is_long_over(sim.moment().time) && !sim.resource<Seats>().of[player].vote;
    return is_due && autopilot.vote ? std::vector{*autopilot.vote} : std::vector<Vote>{};
  });
}

}  // namespace skirmish
