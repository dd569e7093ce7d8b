#include <fmt/format.h>

#include "bench/benchmarks.hpp"
#include "common/machine.hpp"
#include "scenes/orbit.hpp"

namespace bench {
namespace {

constexpr std::uint32_t lifetime_ticks = 100;

/// Has a hundredth of the orbits despawn in each tick, and the scene replace them. Each lives 100 ticks, and the
/// first ones die either in the order of their birth or in a random one.
void add_churn(tw::Simulation& sim, bool scattered) {
  std::vector<tw::Entity> queue;
  sim.each([&](tw::Entity entity, tw::With<scenes::Orbit>) { queue.push_back(entity); });
  tw::Random random(2);
  for (auto count = static_cast<std::uint32_t>(queue.size()); scattered && count > 1; --count) {
    std::swap(queue[count - 1], queue[random.below(count)]);
  }
  sim.add_system("churn", [queue, next = std::size_t{0}](const tw::Tick& tick, tw::World& world) mutable {
    tw::Random dice = tick.random();
    const std::span dying = std::span(queue).subspan(next++ % lifetime_ticks * (queue.size() / lifetime_ticks),
                                                     queue.size() / lifetime_ticks);
    for (const tw::Entity entity : dying) world.despawn(entity);
    for (tw::Entity& entity : dying) {
      const scenes::Orbit orbit = scenes::random_orbit(dice);
      entity = world.spawn(tw::Sphere{5}, tw::Position{}, dice.color(), orbit);
    }
  });
}

}  // namespace

void compare_churn(const Options& options) {
  const std::uint32_t objects = options.objects_or(1'000'000);
  constexpr std::array names{"none", "side by side", "scattered"};
  app::require_memory(objects, 2 * names.size() * scenes::orbits.bytes_per_object);
  std::vector<std::unique_ptr<tw::Simulation>> sims;
  std::vector<Contender> contenders;
  for (std::size_t i = 0; i < names.size(); ++i) {
    tw::Simulation& sim = *sims.emplace_back(make_scene(scenes::orbits, objects, options.threads_or_all()));
    if (i > 0) add_churn(sim, i == 2);
    contenders.push_back(contender(sim));
  }
  const std::vector<Measure> measures = measure("churn", contenders, options.budget, options.stop);

  fmt::print("{}, {} threads\n{} orbits, of which {} die and are born in each tick\n\n", app::processor_name(),
             options.threads_or_all(), objects, objects / lifetime_ticks);
  fmt::print("{:<14} {:>10} {:>9}\n", "deaths", "ms a tick", "cost");
  for (std::size_t i = 0; i < names.size(); ++i) {
    fmt::print("{:<14} {:>10.4g} {:>8.2f}x\n", names[i], measures[i].median, measures[i].median / measures[0].median);
  }
}

}  // namespace bench
