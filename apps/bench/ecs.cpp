#include <fmt/format.h>

#include "bench/benchmarks.hpp"
#include "bench/rivals/everyday_work.hpp"
#include "common/machine.hpp"

namespace bench {
namespace {

using everyday::Side;
using everyday::Trial;

#ifdef TICKWORK_HAS_ENTT
const std::optional<Side> entt_side = everyday::in_entt;
#else
const std::optional<Side> entt_side;
#endif

struct Kind {
  std::string_view name;
  std::uint32_t entities;  ///< How many one run handles.
  std::function<Trial(const Side&)> make;
  Trial (*by_hand)() = nullptr;
};

std::vector<Kind> kinds() {
  using namespace everyday;
  constexpr std::uint32_t flagged_updates = (many + flagged - 1) / flagged * flagged;
  return {
      {"spawn one by one", many, [](const Side& side) { return side.spawn(); }},
      {"spawn in bulk", many, [](const Side& side) { return side.spawn_in_bulk(); }},
      {"get in order", many, [](const Side& side) { return side.get(false); }},
      {"get shuffled", many, [](const Side& side) { return side.get(true); }},
      {"remove and add", many, [](const Side& side) { return side.remove_and_add(); }},
      {"despawn shuffled", many - few, [](const Side& side) { return side.despawn(); }},
      {"four systems over 500,000", many, [](const Side& side) { return side.four_systems(many); }},
      {"four systems over 100", many, [](const Side& side) { return side.four_systems(few); }},
      {"tag a tenth by commands", taggable / 10, [](const Side& side) { return side.tag(); }},
      {"move in 1,024 archetypes", flagged_updates, [](const Side& side) { return side.many_archetypes(); }},
      {"eight light systems", chained, [](const Side& side) { return side.chain(); }, chain_fused_by_hand},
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
void compare_kind(const Kind& kind, tw::Duration budget, const std::stop_token& stop) {
  std::vector trials{kind.make(everyday::in_tickwork)};
  if (entt_side) trials.push_back(kind.make(*entt_side));
  if (kind.by_hand) trials.push_back(kind.by_hand());
  std::vector<Contender> contenders(trials.size());
  std::ranges::transform(trials, contenders.begin(), repeated);
  const std::vector<Measure> measures = measure(std::string(kind.name), contenders, budget, stop);
  for (const Trial& trial : trials) {
    if (trial.result() != trials.front().result())
      throw tw::Error(fmt::format("'{}' gives unequal results", kind.name));
  }

  const auto nanoseconds = [&](const Measure& ms) { return ms.median * 1e6 / kind.entities; };
  const auto against = [&](const Measure& rival) {
    return fmt::format(" {:>9.3g} {:>6.2f}x", nanoseconds(rival), measures.front().median / rival.median);
  };
  fmt::print("{:<26} {:>9.3g}{:>18}{}\n", kind.name, nanoseconds(measures.front()),
             entt_side ? against(measures[1]) : "-", kind.by_hand ? against(measures.back()) : "");
}

}  // namespace

void compare_everyday_work(const Options& options) {
  app::require_memory(everyday::chained, 256);
  fmt::print("{}, one thread\nNanoseconds an entity, and Tickwork's time as a multiple of the other's\n",
             app::processor_name());
  if (!entt_side) fmt::print("EnTT is not installed: run scripts/install-peers, and configure again\n");
  fmt::print("\n{:<26} {:>9} {:>17} {:>17}\n", "work", "Tickwork", "EnTT", "fused by hand");
  for (const Kind& kind : kinds()) {
    if (!options.stop.stop_requested() && kind.name.find(options.only) != std::string_view::npos)
      compare_kind(kind, options.budget / 4, options.stop);
  }
}

}  // namespace bench
