// What the kinds of state that are not plain components cost.
#include <fmt/format.h>

#include "bench/benchmarks.hpp"
#include "bench/comparison.hpp"
#include "common/machine.hpp"

namespace bench {
namespace {

template <class Numbers>
struct Orders {
  Numbers numbers{1, 2, 3, 4, 5, 6, 7, 8};
};

struct Heat {
  float degrees = 0;
};

struct Pet {
  tw::Entity owner;
};

/// Keeps simulations for as long as their contenders are measured.
class Simulations {
 public:
  explicit Simulations(std::uint32_t objects) : objects_(objects) {}

  template <class Component>
  tw::Simulation& add(tw::SimulationOptions options = {}) {
    options.threads = 1;
    tw::Simulation& sim = *all_.emplace_back(std::make_unique<tw::Simulation>(options));
    sim.spawn_many(objects_, [](std::size_t) { return Component{}; });
    return sim;
  }

 private:
  std::uint32_t objects_;
  std::vector<std::unique_ptr<tw::Simulation>> all_;
};

template <class Numbers>
void push_and_pop(Numbers& numbers, std::int64_t tick) {
  numbers.push_back(numbers.front() + static_cast<int>(tick));
  tw::detail::escape(numbers.data());  // Or the two would cancel.
  numbers.pop_back();
}

void compare_lists(const Options& options, std::uint32_t objects) {
  Simulations sims(objects);
  const auto ours = [&]<class Numbers>(const Numbers&, bool history, bool published) {
    tw::Simulation& sim = sims.add<Orders<Numbers>>({.history = history});
    if (published) sim.add_to_snapshots<Orders<Numbers>>();
    sim.add_system("orders",
                   [](const tw::Tick& tick, Orders<Numbers>& orders) { push_and_pop(orders.numbers, tick.number); });
    return contender(sim);
  };
  std::vector<Orders<std::vector<int>>> plain(objects);
  const auto plain_loop = [&plain, tick = 0]() mutable {
    ++tick;
    for (auto& [numbers] : plain) push_and_pop(numbers, tick);
  };
  compare(fmt::format("{} lists that each push and pop, 1 thread", objects),
          {{"std::vector in a plain loop", contender(plain_loop)},
           {"Tickwork, tw::List", ours(tw::List<int>(), false, false)},
           {"Tickwork, std::vector", ours(std::vector<int>(), false, false)},
           {"Tickwork, tw::List with history", ours(tw::List<int>(), true, false)},
           {"Tickwork, tw::List that is published", ours(tw::List<int>(), false, true)}},
          options.budget, options.stop);
}

void compare_reactions(const Options& options, std::uint32_t objects) {
  Simulations sims(objects);
  const auto warming = [&](std::uint32_t one_in, bool watched) {
    tw::Simulation& sim = sims.add<Heat>();
    sim.add_system("warm", [one_in](tw::Entity self, Heat& heat) { heat.degrees += self.index % one_in == 0 ? 1 : 0; });
    if (watched) sim.add_system("watch", [](tw::Events<tw::Changed<Heat>>) {});
    return contender(sim);
  };
  compare(fmt::format("A system that writes {} components, 1 thread", objects),
          {{"Tickwork, not watched", warming(100, false)},
           {"Tickwork, Changed for 1 in 100", warming(100, true)},
           {"Tickwork, Changed for all", warming(1, true)}},
          options.budget, options.stop);
}

void compare_spawned_ids(const Options& options, std::uint32_t objects) {
  Simulations sims(objects);
  const auto breeding = [&](bool keeps_ids) {
    tw::Simulation& sim = sims.add<Pet>();
    sim.add_system("breed", [keeps_ids](const tw::Tick& tick, tw::Entity self, Pet& pet, tw::Commands commands) {
      if (self.index % 100 != tick.number % 100) return;
      const auto owner = commands.spawn(tw::Lifetime::until(tick.time));
      pet.owner = keeps_ids ? tw::Entity(owner) : self;
    });
    return contender(sim);
  };
  compare(fmt::format("1 in 100 of {} entities spawns another, 1 thread", objects),
          {{"Tickwork, with no id", breeding(false)}, {"Tickwork, and keeps its id", breeding(true)}}, options.budget,
          options.stop);
}

}  // namespace

void compare_state(const Options& options) {
  const std::uint32_t objects = options.objects_or(100'000);
  app::require_memory(objects, 4096);
  fmt::print("{}\n", app::processor_name());
  compare_lists(options, objects);
  compare_reactions(options, objects);
  compare_spawned_ids(options, objects);
}

}  // namespace bench
