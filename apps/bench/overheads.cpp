// What the engine costs when it has little or nothing to do.

#include <fmt/format.h>

#include <tickwork/runtime/detail/compiler.hpp>
#include <tickwork/runtime/detail/system.hpp>
#include <tickwork/runtime/detail/zone_reader.hpp>

#include "bench/benchmarks.hpp"
#include "bench/comparison.hpp"
#include "common/blind_presenter.hpp"
#include "common/machine.hpp"
#include "common/stop_signal.hpp"

namespace bench {
namespace {

void measure_zones(const Options& options) {
  const Contender zones = contender([] {
    for (int i = 0; i < 1000; ++i) {
      TICKWORK_ZONE("empty");
      tw::detail::escape(nullptr);
    }
  });
  const Contender recorded = [&](int ticks) {
    const tw::detail::ZoneReader switched_on;
    return zones(ticks);
  };
  if (tw::detail::has_profiler)
    compare("1,000 zones", {{"with no profiler", zones}, {"recorded", recorded}}, options.budget / 8, options.stop);
}

void measure_tiny_ticks(const Options& options) {
  tw::Simulation empty_systems({.threads = options.threads_or_all()});
  for (int i = 0; i < 1000; ++i) empty_systems.add_system(std::to_string(i), [] {});
  const auto alone = make_scene(scenes::orbits, 1000, 1);
  const auto together = make_scene(scenes::orbits, 1000, options.threads_or_all());
  compare("A tiny tick",
          {{"1,000 orbits, 1 thread", contender(*alone)},
           {"1,000 orbits, " + threads_text(together->threads()), contender(*together)},
           {"1,000 empty systems", contender(empty_systems)}},
          options.budget / 2, options.stop);
}

/// Runs a loop, and returns the percentage of a core that the process used meanwhile.
double run_for_cpu_use(tw::Loop& loop, tw::RunReport& report) {
  const tw::Duration start = tw::detail::os::processor_time();
  report = app::run_until_signal(loop);
  return 100 * tw::to_seconds(tw::detail::os::processor_time() - start) / tw::to_seconds(report.elapsed);
}

void measure_pacing(const Options& options) {
  tw::Simulation sim({.tick_rate = 120, .threads = options.threads_or_all()});
  tw::Loop loop(sim, {.duration = options.budget});
  std::vector<double> late_us;
  sim.add_system("note", [&](const tw::Tick& tick) {
    late_us.push_back(tw::to_seconds(loop.status().elapsed - tick.time) * 1e6);
  });
  tw::RunReport run;
  const double cpu = run_for_cpu_use(loop, run);
  if (late_us.size() < 2) return;

  const auto periods = static_cast<double>(late_us.size() - 1);
  const double rate = periods / (periods / 120 + (late_us.back() - late_us.front()) / 1e6);
  std::ranges::sort(late_us);
  fmt::print("\nAn empty scene at 120 Hz: {:.4f} Hz, on {:.1f}% of a core\n", rate, cpu);
  fmt::print("Ticks start {:.0f} us late at the median, and {:.0f} at the 99th percentile\n",
             late_us[late_us.size() / 2], late_us[late_us.size() * 99 / 100]);
}

void measure_idling(const Options& options) {
  const auto sim = make_scene(scenes::orbits, options.objects_or(50'000), options.threads_or_all());
  app::BlindPresenter presenter;
  for (const bool paused : {false, true}) {
    tw::Loop loop(*sim, presenter, {.paused = paused, .duration = options.budget / 2});
    tw::RunReport run;
    const double cpu = run_for_cpu_use(loop, run);
    fmt::print("{}, with 60 empty frames a second: {:.2f}% of a core\n",
               paused ? "Paused" : fmt::format("60 ticks of {:.2f} ms", tw::to_seconds(run.tick_time.p50) * 1000), cpu);
  }
}

}  // namespace

void measure_overheads(const Options& options) {
  fmt::print("{}, {} cores\n", app::processor_name(), tw::available_threads());
  for (const auto part : {measure_zones, measure_tiny_ticks, measure_pacing, measure_idling}) {
    if (!options.stop.stop_requested()) part(options);
  }
}

}  // namespace bench
