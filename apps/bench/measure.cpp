#include "bench/measure.hpp"

#include <fmt/format.h>

#include <tickwork/runtime/detail/system.hpp>

#include "bench/battle.hpp"
#include "common/program.hpp"

namespace bench {

std::string Measure::quartiles() const { return fmt::format("{:.4g} to {:.4g}", low, high); }

Contender contender(tw::Simulation& sim) {
  return [&sim](int ticks) { return tw::run(sim, {.unpaced = true, .ticks = ticks}).elapsed; };
}

Contender contender(std::function<void()> tick) {
  return [tick = std::move(tick)](int ticks) {
    tw::Clock clock;
    const tw::Duration start = clock.now();
    for (int i = 0; i < ticks; ++i) tick();
    return clock.now() - start;
  };
}

std::vector<Measure> measure(const std::string& label, const std::vector<Contender>& contenders, tw::Duration budget,
                             const std::stop_token& stop) {
  constexpr int warm_up_ticks = 6;  // Enough to fill the pools.
  constexpr int planned_rounds = 21;
  constexpr int least_rounds = 3;
  show_progress("measuring " + label);
  for (const Contender& run : contenders) run(warm_up_ticks);

  // By the wall clock, as a contender may do more than it times.
  tw::Clock clock;
  const auto run_all = contender([&] {
    for (const Contender& run : contenders) run(warm_up_ticks);
  });
  const tw::Duration one_tick_each = run_all(1) / warm_up_ticks + tw::Duration(1);
  const auto ticks = static_cast<int>(std::clamp<std::int64_t>(budget / planned_rounds / one_tick_each, 1, 100'000));

  std::vector<std::vector<double>> samples(contenders.size());
  const tw::Duration start = clock.now();
  tw::Duration spent{};
  for (int round = 0; round == 0 || (!stop.stop_requested() && (round < least_rounds || spent < budget)); ++round) {
    if (tw::detail::os::errors_go_to_terminal())
      show_progress(fmt::format("measuring {}: {}%", label, std::min<std::int64_t>(100 * spent / budget, 99)));
    for (std::size_t i = 0; i < contenders.size(); ++i) {
      samples[i].push_back(tw::to_seconds(contenders[i](ticks)) * 1000 / ticks);
    }
    spent = clock.now() - start;
  }
  show_progress("");

  std::vector<Measure> measures;
  for (std::vector<double>& rounds : samples) {
    std::ranges::sort(rounds);
    measures.push_back({rounds[rounds.size() / 2], rounds[rounds.size() / 4], rounds[rounds.size() * 3 / 4]});
  }
  return measures;
}

void show_progress(const std::string& text) {
  if (tw::detail::os::errors_go_to_terminal()) {
    app::tell_user(fmt::format("\r\033[K{}", text));
  } else if (!text.empty()) {
    app::tell_user(fmt::format("{}\n", text));
  }
}

std::vector<const scenes::Scene*> all_scenes() {
  std::vector all(scenes::all().begin(), scenes::all().end());
#ifdef TICKWORK_HAS_NET
  all.push_back(&battle);
#endif
  return all;
}

std::unique_ptr<tw::Simulation> make_scene(const scenes::Scene& scene, std::uint32_t objects, int threads) {
  auto sim = std::make_unique<tw::Simulation>(tw::SimulationOptions{.threads = threads});
  scene.build(*sim, {objects});
  return sim;
}

}  // namespace bench
