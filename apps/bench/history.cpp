#include <fmt/format.h>

#include <tickwork/runtime/detail/system.hpp>

#include "bench/benchmarks.hpp"
#include "common/blind_presenter.hpp"
#include "common/machine.hpp"

namespace bench {
namespace {

constexpr std::int64_t minute_of_ticks = 3600;

void print_row(std::string_view what, const std::string& figure) { fmt::print("{:<34} {}\n", what, figure); }

void measure_seeks(tw::Simulation& sim) {
  const tw::TickRange reach = sim.reach();
  const std::int64_t first = std::max(reach.oldest, reach.newest - minute_of_ticks);
  tw::Random random;
  const Contender seek =
      contender([&] { sim.seek(first + random.below(static_cast<std::uint32_t>(reach.newest - first + 1))); });
  std::vector<double> ms;
  double spent = 0;
  while (ms.size() < 300 && spent < 10'000) spent += ms.emplace_back(tw::to_seconds(seek(1)) * 1000);
  std::ranges::sort(ms);
  print_row("a seek within the last minute",
            fmt::format("{:.3g} ms at the median, {:.3g} at worst, of {}", ms[ms.size() / 2], ms.back(), ms.size()));
  sim.seek(reach.newest);
}

void measure_reverse(tw::Simulation& sim) {
  app::BlindPresenter presenter;
  std::int64_t held = 0;  // Frames that showed the same moment as the one before.
  const auto count_held = [&held, last = std::pair<std::int64_t, float>()](const tw::Frame& frame) mutable {
    const std::pair shown(frame.snapshot->tick(), frame.alpha);
    if (std::exchange(last, shown) == shown && frame.number > 10) ++held;
  };
  const tw::RunReport run =
      tw::run(sim, presenter, {.time_scale = -1, .duration = std::chrono::seconds(5), .on_frame = count_held});
  const double seconds = tw::to_seconds(run.elapsed);
  print_row("reverse play",
            fmt::format("{:.1f} ticks and {:.1f} frames a second; {} frames stood still",
                        static_cast<double>(run.ticks) / seconds, static_cast<double>(run.frames) / seconds, held));
  print_row("a tick back",
            fmt::format("{:.3g} ms at the median, {:.3g} at the 99th percentile",
                        tw::to_seconds(run.tick_time.p50) * 1000, tw::to_seconds(run.tick_time.p99) * 1000));
}

void measure_history(const scenes::Scene& scene, std::uint32_t objects, const Options& options) {
  const tw::SimulationOptions with_history{.threads = options.threads_or_all(), .history = true};
  app::require_memory(objects, 2 * scene.bytes_per_object);
  fmt::print("\n{}, {} objects\n", scene.name, objects);
  const auto plain = make_scene(scene, objects, with_history.threads);
  tw::Simulation sim(with_history);
  scene.build(sim, {objects});

  // Both run the same ticks, in rounds that are long enough to hold keyframes.
  const std::uint64_t memory_before = tw::detail::os::peak_memory();
  std::size_t most_held = 0;
  tw::Duration with{};
  tw::Duration without{};
  show_progress("running a minute of ticks, with history and without");
  while (sim.moment().tick < minute_of_ticks && !options.stop.stop_requested()) {
    without += contender(*plain)(40);
    with += contender(sim)(40);
    most_held = std::max(most_held, sim.history_bytes());
  }
  show_progress("");
  if (options.stop.stop_requested()) return;

  const auto ms_a_tick = [](tw::Duration total) { return tw::to_seconds(total) * 1000 / minute_of_ticks; };
  print_row("a tick without history, and with",
            fmt::format("{:.3g} ms, {:.3g} ms: {:+.1f}%", ms_a_tick(without), ms_a_tick(with),
                        100 * (ms_a_tick(with) / ms_a_tick(without) - 1)));
  print_row("memory", fmt::format("{} MiB of a budget of {}, for ticks {} to {}; the process's peak grew by {}",
                                  most_held >> 20, with_history.history_budget >> 20, sim.reach().oldest,
                                  sim.reach().newest, (tw::detail::os::peak_memory() - memory_before) >> 20));
  measure_seeks(sim);
  measure_reverse(sim);
}

}  // namespace

void compare_history(const Options& options) {
  fmt::print("{}, {} threads\n", app::processor_name(), options.threads_or_all());
  if (options.scene) {
    measure_history(*options.scene, options.objects_or(options.scene->default_objects), options);
    return;
  }
  measure_history(scenes::flock, options.objects_or(10'000), options);
  measure_history(scenes::orbits, options.objects_or(1'000'000), options);
}

}  // namespace bench
