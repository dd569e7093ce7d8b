#include <fmt/format.h>

#include "bench/baselines/everyday_work.hpp"
#include "bench/benchmarks.hpp"
#include "common/machine.hpp"

namespace bench {
namespace {

using everyday::Implementation;
using everyday::Trial;

#ifdef TICKWORK_HAS_ENTT
const std::optional<Implementation> entt_implementation = everyday::in_entt;
#else
const std::optional<Implementation> entt_implementation;
#endif

struct Workload {
  std::string_view name;
  std::uint32_t entities;  ///< How many one run handles.
  std::function<Trial(const Implementation&)> make;
  Trial (*by_hand)() = nullptr;
};

std::vector<Workload> workloads() {
  using namespace everyday;
  constexpr std::uint32_t flagged_updates = (many + flagged - 1) / flagged * flagged;
  return {
      {"spawn one by one", many, [](const Implementation& library) { return library.spawn(); }},
      {"spawn in bulk", many, [](const Implementation& library) { return library.spawn_in_bulk(); }},
      {"get in order", many, [](const Implementation& library) { return library.get(false); }},
      {"get shuffled", many, [](const Implementation& library) { return library.get(true); }},
      {"remove and add", many, [](const Implementation& library) { return library.remove_and_add(); }},
      {"despawn shuffled", many - few, [](const Implementation& library) { return library.despawn(); }},
      {"four systems over 500,000", many, [](const Implementation& library) { return library.four_systems(many); }},
      {"four systems over 100", many, [](const Implementation& library) { return library.four_systems(few); }},
      {"tag a tenth by commands", taggable / 10, [](const Implementation& library) { return library.tag(); }},
      {"move in 1,024 archetypes", flagged_updates,
       [](const Implementation& library) { return library.many_archetypes(); }},
      {"eight light systems", chained, [](const Implementation& library) { return library.chain(); },
       chain_fused_by_hand},
  };
}

Contender repeated(const Trial& trial) {
  return [&trial](int runs) {
    tw::Duration total{};
    for (int run = 0; run < runs; ++run) total += trial.run();
    return total;
  };
}

/// Prints one row.
void compare_workload(const Workload& workload, tw::Duration budget, const std::stop_token& stop) {
  std::vector trials{workload.make(everyday::in_tickwork)};
  if (entt_implementation) trials.push_back(workload.make(*entt_implementation));
  if (workload.by_hand) trials.push_back(workload.by_hand());
  std::vector<Contender> contenders(trials.size());
  std::ranges::transform(trials, contenders.begin(), repeated);
  const std::vector<Measure> measures = measure(std::string(workload.name), contenders, budget, stop);
  for (const Trial& trial : trials) {
    if (trial.result() != trials.front().result())
      throw tw::Error(fmt::format("'{}' gives unequal results", workload.name));
  }

  const auto nanoseconds = [&](const Measure& ms) { return ms.median * 1e6 / workload.entities; };
  const auto against = [&](const Measure& baseline) {
    return fmt::format(" {:>9.3g} {:>6.2f}x", nanoseconds(baseline), measures.front().median / baseline.median);
  };
  fmt::print("{:<26} {:>9.3g}{:>18}{}\n", workload.name, nanoseconds(measures.front()),
             entt_implementation ? against(measures[1]) : "-", workload.by_hand ? against(measures.back()) : "");
}

}  // namespace

void compare_everyday_work(const Options& options) {
  app::require_memory(everyday::chained, 256);
  fmt::print("{}, one thread\nNanoseconds an entity, and Tickwork's time as a multiple of the other's\n",
             app::processor_name());
  if (!entt_implementation) fmt::print("EnTT is not installed: run scripts/install-peers, and configure again\n");
  fmt::print("\n{:<26} {:>9} {:>17} {:>17}\n", "work", "Tickwork", "EnTT", "fused by hand");
  for (const Workload& workload : workloads()) {
    if (!options.stop.stop_requested() && workload.name.find(options.only) != std::string_view::npos)
      compare_workload(workload, options.budget / 4, options.stop);
  }
}

}  // namespace bench
