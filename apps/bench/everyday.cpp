// Tickwork's side of `tickwork-bench ecs`, on one thread and with no snapshot.
#include <tickwork/sim.hpp>

#include "bench/baselines/everyday_work.hpp"

namespace bench::everyday {
namespace {

using Sim = std::shared_ptr<tw::Simulation>;

Sim make_sim() { return std::make_shared<tw::Simulation>(tw::SimulationOptions{.threads = 1}); }

template <class... Components>
std::uint64_t sum_of(tw::World& world) {
  std::uint64_t sum = 0;
  world.each([&sum](const Components&... components) { sum += digest(components...); });
  return sum;
}

std::vector<tw::Entity> spawn_all(tw::World& world) {
  std::vector<tw::Entity> entities(many);
  world.spawn_many(entities, [](std::size_t i) { return std::tuple(place_of(i), pace_of(i)); });
  return entities;
}

/// Each run gets a new world.
Trial in_new_worlds(tw::Duration (*run)(tw::World&)) {
  auto last = std::make_shared<Sim>();
  return {[last, run] {
            *last = nullptr;
            return run(*(*last = make_sim()));
          },
          [last] { return sum_of<Place, Pace>(**last); }};
}

/// Each run takes so many ticks.
auto stepping(const Sim& sim, std::uint32_t ticks = 1) {
  return [sim, ticks] {
    return timed([&] {
      for (std::uint32_t tick = 0; tick < ticks; ++tick) sim->step();
    });
  };
}

Trial spawn() {
  return in_new_worlds([](tw::World& world) {
    return timed([&] {
      for (std::size_t i = 0; i < many; ++i) world.spawn(place_of(i), pace_of(i));
    });
  });
}

Trial spawn_in_bulk() {
  return in_new_worlds([](tw::World& world) {
    return timed([&] { world.spawn_many(many, [](std::size_t i) { return std::tuple(place_of(i), pace_of(i)); }); });
  });
}

Trial get(bool shuffled) {
  const Sim sim = make_sim();
  auto sum = std::make_shared<std::uint64_t>();
  const auto run = [=, entities = shuffled ? in_random_order(spawn_all(*sim)) : spawn_all(*sim)] {
    const tw::World& world = *sim;
    std::uint64_t found = 0;
    for (const tw::Entity entity : entities) found += std::bit_cast<std::uint64_t>(world.get<Place>(entity));
    *sum = found;
  };
  return {[run] { return timed(run); }, [sum] { return *sum; }};
}

Trial remove_and_add() {
  const Sim sim = make_sim();
  const auto run = [sim, entities = spawn_all(*sim)] {
    for (std::size_t i = 0; i < many; ++i) {
      sim->remove<Pace>(entities[i]);
      sim->add(entities[i], pace_of(i + 1));
    }
  };
  return {[run] { return timed(run); }, [sim] { return sum_of<Place, Pace>(*sim); }};
}

Trial despawn() {
  return in_new_worlds([](tw::World& world) {
    const std::vector<tw::Entity> entities = in_random_order(spawn_all(world));
    return timed([&] {
      for (std::size_t i = few; i < many; ++i) world.despawn(entities[i]);
    });
  });
}

Trial four_systems(std::uint32_t count) {
  const Sim sim = make_sim();
  for (std::uint32_t i = 0; i < count; ++i) {
    const tw::Entity entity = sim->spawn(place_of(i), health_of(i), pace_of(i), Age{}, damage_of(i));
    if (i % 4 == 1) sim->remove<Pace>(entity);
    if (i % 4 == 2) sim->remove<Age>(entity);
    if (i % 4 == 3) sim->remove<Damage>(entity);
  }
  sim->add_system<move>("move");
  sim->add_system<grow_older>("grow older");
  sim->add_system<hurt>("hurt");
  sim->add_system<revive>("revive");
  return {stepping(sim, many / count), [sim] { return sum_of<Place, Health>(*sim) + sum_of<Age>(*sim); }};
}

Trial tag() {
  const Sim sim = make_sim();
  for (std::uint32_t i = 0; i < taggable; ++i)
    sim->spawn(place_of(i), pace_of(i), turn_of(i), health_of(i), damage_of(i));
  sim->add_system("untag",
                  [](tw::Entity entity, tw::With<Marked>, tw::Commands commands) { commands.remove<Marked>(entity); });
  sim->add_system("tag", [](const tw::Tick& tick, tw::Entity entity, const Age& age, tw::Commands commands) {
    if (age.ticks == tick.number % 10) commands.add(entity, Marked{});
  });
  return {
      stepping(sim), [sim] {
        std::uint64_t sum = 0;
        sim->each([&sum](const Place& place, const Health& health, tw::With<Marked>) { sum += digest(place, health); });
        return sum;
      }};
}

Trial many_archetypes() {
  const Sim sim = make_sim();
  for (std::uint32_t i = 0; i < flagged; ++i) {
    const tw::Entity entity = sim->spawn(place_of(i), pace_of(i));
    [&]<std::uint32_t... Bit>(std::integer_sequence<std::uint32_t, Bit...>) {
      ((i >> Bit & 1 ? sim->add(entity, Flag<Bit>{}) : void()), ...);
    }(std::make_integer_sequence<std::uint32_t, flag_count>{});
  }
  sim->add_system<move>("move");
  return {stepping(sim, (many + flagged - 1) / flagged), [sim] { return sum_of<Place, Pace>(*sim); }};
}

Trial chain() {
  const Sim sim = make_sim();
  sim->spawn_many(chained, [](std::size_t i) { return std::tuple(start_of(i), launch_of(i), Heat{}); });
  sim->add_system<gravity>("gravity");
  sim->add_system<drag>("drag");
  sim->add_system<pull>("pull");
  sim->add_system<advance>("advance");
  sim->add_system<bounce>("bounce");
  sim->add_system<clamp>("clamp");
  sim->add_system<warm>("warm");
  sim->add_system<cool>("cool");
  return {stepping(sim), [sim] { return sum_of<tw::Position, Velocity, Heat>(*sim); }};
}

}  // namespace

const Implementation in_tickwork{spawn, spawn_in_bulk,   get,  remove_and_add, despawn, four_systems,
                                 tag,   many_archetypes, chain};

}  // namespace bench::everyday
