#include <fmt/format.h>

#include "bench/benchmarks.hpp"
#include "common/machine.hpp"
#include "scenes/orbit.hpp"

namespace bench {
namespace {

constexpr std::uint32_t lifetime_ticks = 100;

/// Returns the orbits in the order in which they will die, which is either their spawn order or a random one.
std::vector<tw::Entity> order_of_deaths(tw::World& world, bool scattered) {
  std::vector<tw::Entity> queue;
  world.each([&](tw::Entity entity, tw::With<scenes::Orbit>) { queue.push_back(entity); });
  tw::Random random(2);
  for (auto count = static_cast<std::uint32_t>(queue.size()); scattered && count > 1; --count) {
    std::swap(queue[count - 1], queue[random.below(count)]);
  }
  return queue;
}

/// Has a hundredth of the orbits despawn in each tick, and replaces them. Each lives 100 ticks.
void add_direct_churn(tw::Simulation& sim, bool scattered) {
  sim.add_system("churn", [queue = order_of_deaths(sim, scattered), next = std::size_t{0}](const tw::Tick& tick,
                                                                                           tw::World& world) mutable {
    tw::Random random = tick.random();
    const std::span dying = std::span(queue).subspan(next++ % lifetime_ticks * (queue.size() / lifetime_ticks),
                                                     queue.size() / lifetime_ticks);
    for (const tw::Entity entity : dying) world.despawn(entity);
    for (tw::Entity& entity : dying) {
      const scenes::Orbit orbit = scenes::random_orbit(random);
      entity = world.spawn(tw::Sphere{5}, tw::Position{}, random.color(), orbit);
    }
  });
}

/// Like `add_direct_churn`, but with a `Lifetime` and a system that spawns through commands.
void add_timed_churn(tw::Simulation& sim, bool scattered) {
  const tw::Duration tick_length = tw::tick_length(sim.tick_rate());
  const std::vector<tw::Entity> queue = order_of_deaths(sim, scattered);
  for (const tw::Entity entity : order_of_deaths(sim, false)) sim.add(entity, tw::Lifetime{});
  for (std::size_t i = 0; i < queue.size(); ++i)
    sim.add(queue[i],
            tw::Lifetime::until(tick_length * static_cast<std::int64_t>(1 + i * lifetime_ticks / queue.size())));
  sim.add_system("churn", [=, births = queue.size() / lifetime_ticks](const tw::Tick& tick, tw::Commands commands) {
    tw::Random random = tick.random();
    const tw::Lifetime lifetime = tw::Lifetime::after(tick, tick_length * lifetime_ticks);
    for (std::size_t i = 0; i < births; ++i) {
      const scenes::Orbit orbit = scenes::random_orbit(random);
      commands.spawn(tw::Sphere{5}, tw::Position{}, random.color(), orbit, lifetime);
    }
  });
}

}  // namespace

void compare_churn(const Options& options) {
  const std::uint32_t objects = options.objects_or(1'000'000);
  constexpr std::array names{"none", "side by side", "scattered", "side by side, by Lifetime",
                             "scattered, by Lifetime"};
  app::require_memory(objects, 2 * names.size() * scenes::orbits.bytes_per_object);
  std::vector<std::unique_ptr<tw::Simulation>> sims;
  std::vector<Contender> contenders;
  for (std::size_t i = 0; i < names.size(); ++i) {
    tw::Simulation& sim = *sims.emplace_back(make_scene(scenes::orbits, objects, options.threads_or_all()));
    if (i > 0) (i <= 2 ? add_direct_churn : add_timed_churn)(sim, i % 2 == 0);
    contenders.push_back(contender(sim));
  }
  const std::vector<Measure> measures = measure("churn", contenders, options.budget, options.stop);

  fmt::print("{}, {} threads\n{} orbits, of which {} die and are born in each tick\n\n", app::processor_name(),
             options.threads_or_all(), objects, objects / lifetime_ticks);
  fmt::print("{:<26} {:>10} {:>9}\n", "deaths", "ms a tick", "cost");
  for (std::size_t i = 0; i < names.size(); ++i) {
    fmt::print("{:<26} {:>10.4g} {:>8.2f}x\n", names[i], measures[i].median, measures[i].median / measures[0].median);
  }
}

}  // namespace bench
