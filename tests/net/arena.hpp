// A small game that uses much of the engine, and machines that play it on a fake network.
#pragma once

#include <list>

#include <tickwork/net.hpp>

namespace arena {

using namespace std::chrono_literals;
using Cause = tw::net::MatchError::Cause;

struct Steer {
  float push = 0;
  bool fire = false;
};

/// Each machine numbers its own orders, so that the game can detect one that is lost, doubled or out of order.
struct Order {
  int serial = 0;
  tw::List<std::int16_t> targets{};

  void describe_fields(tw::Fields& field) const { field("serial", serial).range(0, 1'000'000); }
};

struct Ship {
  int player;
  int orders = 0;
};
struct Shot {
  int player;
};
struct Bonus {
  int points;
};

struct Tally {
  int joins = 0;
  int returns = 0;
  int leaves = 0;
  int orders = 0;
  int disorders = 0;
  int points = 0;
};

struct Bang {
  int player;
};
struct Medal {
  int player;
};

inline void seat(tw::Events<tw::net::Joined> joiners, tw::Events<tw::net::Left> leavers,
                 tw::Query<tw::Entity, const Ship> ships, tw::Res<Tally> tally, tw::Commands commands) {
  for (const tw::net::Joined& joined : joiners) {
    commands.spawn(Ship{joined.player}, tw::Position{});
    ++(joined.returning ? tally->returns : tally->joins);
  }
  for (const tw::net::Left& left : leavers) {
    ships.each([&](tw::Entity entity, const Ship& ship) {
      if (ship.player == left.player) commands.despawn(entity);
    });
    ++tally->leaves;
  }
}

inline void add_rules(tw::Simulation& sim) {
  using namespace tw::net;
  sim.add_resource(Tally{});
  sim.add_system("seat", seat);
  sim.add_system("fly", [](const tw::Tick& tick, tw::Res<const Inputs<Steer>> inputs, const Ship& ship,
                           tw::Position& position, tw::Commands commands) {
    const Steer& steer = (*inputs)[ship.player];
    position.x += steer.push;
    if (!steer.fire) return;
    commands.spawn(Shot{ship.player}, position, tw::Lifetime::after(tick, 50ms));
    commands.notify(Bang{ship.player});
    commands.notify(Medal{ship.player});
  });
  sim.add_system("obey", [](const tw::Tick& tick, tw::Events<From<Order>> orders, tw::Events<Bonus> bonuses,
                            tw::Query<Ship> ships, tw::Res<Tally> tally, tw::Commands commands) {
    for (const Bonus& bonus : bonuses) tally->points += bonus.points;
    for (const From<Order>& order : orders) {
      ++tally->orders;
      ships.each([&](Ship& ship) {
        if (ship.player != order.player) return;
        tally->disorders += ship.orders != 0 && order.value.serial != ship.orders + 1 ? 1 : 0;
        ship.orders = order.value.serial;
      });
      const auto points = static_cast<int>(order.value.targets.size());
      if (points == 3) commands.start_due(tick.number + 5, [points] { return Bonus{points}; });
    }
  });
}

struct Machine {
  explicit Machine(tw::net::MatchOptions options = {}, tw::SimulationOptions simulation = usual())
      : sim(simulation), match(sim, std::move(options)) {
    add_rules(sim);  // Before the inputs, whose systems must come first all the same.
    match.add_input(
        [this](const tw::Input& input) { return Steer{steer.push + input.axis(tw::Key::a, tw::Key::d), steer.fire}; });
    match.add_command<Order>();
  }

  static tw::SimulationOptions usual() { return {.threads = 1, .history = true, .app = "arena"}; }

  void order(std::size_t targets = 0) {
    Order next{++orders};
    next.targets.resize(targets);
    sim.post(next);
  }

  void update(tw::Duration now) {
    try {
      over = over || !match.update(std::chrono::round<tw::Duration>(now * clock_speed));
    } catch (const tw::net::MatchError& failure) {
      error = failure;
      over = true;
    }
  }

  std::int64_t tick() const { return sim.moment().tick; }
  const Tally& tally() { return sim.resource<Tally>(); }
  tw::net::MatchStatus status() const { return match.status(); }
  std::string message() const { return error ? error->what() : ""; }
  bool failed_as(Cause cause) const { return error && error->cause() == cause; }

  float place_of(int player) {
    float x = 0;
    sim.each([&](const Ship& ship, const tw::Position& position) { x = ship.player == player ? position.x : x; });
    return x;
  }

  Steer steer;
  int orders = 0;
  tw::net::Conditions conditions;
  double clock_speed = 1;
  bool frozen = false;  ///< Not updated, like a process that is stopped or killed.
  bool over = false;
  std::optional<tw::net::MatchError> error;
  tw::Simulation sim;
  tw::net::Match match;
};

/// Machines on one fake network and one fake clock.
class Room {
 public:
  Machine& add(tw::net::MatchOptions options = {}, const tw::SimulationOptions& simulation = Machine::usual()) {
    options.on_log = [this](std::string_view line) { log += std::string(line) + '\n'; };
    return machines.emplace_back(std::move(options), simulation);
  }

  Machine& host(Machine& machine, const tw::net::HostOptions& options = {}) {
    machine.match.host(options, network.listen());
    return machine;
  }
  Machine& host(const tw::net::HostOptions& options = {}) { return host(add(), options); }

  Machine& join(Machine& machine, tw::net::Conditions conditions = {}, const tw::net::JoinOptions& options = {}) {
    machine.conditions = conditions;
    machine.over = false;
    machine.error.reset();
    const auto live = [&machine](tw::Duration) { return machine.conditions; };
    machine.match.join(options, tw::net::impair(network.connect(), live, ++seed));
    return machine;
  }
  Machine& join(tw::net::Conditions conditions = {}, const tw::net::JoinOptions& options = {}) {
    return join(add(), conditions, options);
  }

  void turn() {
    now += period;
    for (Machine& machine : machines) {
      if (!machine.frozen) machine.update(now);
    }
  }

  void run_for(tw::Duration duration) {
    for (const tw::Duration end = now + duration; now < end;) turn();
  }

  /// Returns false if the condition does not hold within a simulated minute.
  bool run_until(const auto& holds) {
    for (const tw::Duration end = now + 60s; !holds(); turn()) {
      if (now > end) return false;
    }
    return true;
  }

  bool is_over() const {
    return std::ranges::all_of(machines, [](const Machine& machine) { return machine.over || machine.frozen; });
  }
  bool run_out() {
    return run_until([this] { return is_over(); });
  }

  std::string log;
  tw::net::FakeNetwork network;
  std::list<Machine> machines;
  tw::Duration now = 1000h;
  tw::Duration period = 4ms;
  std::uint64_t seed = 0;
};

}  // namespace arena
