#include "chaos/peer.hpp"

#include "chaos/choices.hpp"

namespace tw::chaos {
namespace {

void take_players_input(Events<net::Joined> joiners, Events<net::From<Order>> orders,
                        Res<const net::Inputs<Actions>> actions, Res<Arrivals> arrivals, Res<Totals> totals,
                        Send<Order> forward) {
  for (const net::Joined& joined : joiners) arrivals->last_serial.at(joined.player) = 0;
  for (const auto& [player, order] : orders) {
    const std::uint32_t before = std::exchange(arrivals->last_serial.at(player), order.serial);
    if (before != 0 && order.serial != before + 1) ++arrivals->out_of_order;
    forward.send(order);
  }
  for (int player = 0; player < net::max_players; ++player) apply_actions((*actions)[player], *totals);
}

}  // namespace

Peer::Peer(Random& random, std::int64_t last_tick, const std::filesystem::path& desync_folder)
    : sim({.seed = random.bits(), .threads = random_int(random, 1, 3), .history = true, .app = "chaos"}),
      match(sim, {.prediction = one_of(random, {0, 3, 8, 16}),
                  .input_delay = one_of(random, {0, 2}),
                  .last_tick = last_tick > 0 ? std::optional(last_tick) : std::nullopt,
                  .timeout = std::chrono::seconds(30),
                  .desync_folder = desync_folder}) {
  match.add_actions(bindings);
  match.add_command<Order>();
  match.hold_until_confirmed<Milestone>();
  sim.add_resource(Arrivals{});
  add_game(sim, UntimedJobs::none);
  sim.add_system<take_players_input>("take input");
}

void Peer::play(Random& random) {
  if (random.chance(0.3F)) rebind_at_random(random, bindings);
  post_random_control(random, match.input());
  if (random.chance(0.6F)) return;
  Order order = random_order(random, false);
  order.serial = ++last_serial;
  match.input().post(order);
}

net::Conditions random_conditions(Random& random) {
  return {.delay = random_ms(random, 0, 80),
          .jitter = random_ms(random, 0, 30),
          .loss = random.between(0, 0.15F),
          .duplication = random.between(0, 0.1F)};
}

}  // namespace tw::chaos
