#include "bench/scaling.hpp"

#include <fmt/format.h>

#include "bench/battle.hpp"
#include "bench/benchmarks.hpp"
#include "bench/orbit_check.hpp"
#include "common/machine.hpp"
#include "common/output_file.hpp"

namespace bench {
namespace {

/// 1, 2, 4 and so on, and then all that there are.
std::vector<int> usual_thread_counts() {
  std::vector<int> counts{1};
  while (counts.back() < std::max(tw::available_threads(), 2)) {
    counts.push_back(std::min(counts.back() * 2, std::max(tw::available_threads(), 2)));
  }
  return counts;
}

bool is_battle(const scenes::Scene* scene) { return scene->name == battle_name; }

void check_same_state(const Scaling& result) {
  const Scaling::Row& first = result.rows.front();
  for (const Scaling::Row& row : result.rows) {
    if (row.state_hash == first.state_hash) continue;
    throw tw::Error(
        fmt::format("{} ends in another state on {} threads than on {}", result.scene, row.threads, first.threads));
  }
}

/// Of a tick and its publishing. It runs the simulation on.
std::optional<double> serial_share_of(tw::Simulation& sim, const Measure& ms) {
  if (!tw::detail::has_profiler || sim.threads() == 1) return std::nullopt;
  tw::Profiler profiler({.trace_zones = 0});
  contender(sim)(static_cast<int>(std::clamp(200 / ms.median, 3.0, 60.0)));
  return profiler.serial_share();
}

/// Measures all sizes in the same rounds, so that they too can be compared.
std::vector<Scaling> measure_scene(const scenes::Scene& scene, const std::vector<std::uint32_t>& sizes,
                                   const std::vector<int>& counts, const Options& options) {
  const bool has_plain = &scene == &scenes::orbits;
  std::vector<std::unique_ptr<tw::Simulation>> sims;
  std::vector<std::unique_ptr<OrbitBaseline>> plains(sizes.size());
  std::vector<Contender> contenders;
  for (std::size_t size = 0; size < sizes.size(); ++size) {
    for (const int threads : counts)
      contenders.push_back(contender(*sims.emplace_back(make_scene(scene, sizes[size], threads))));
    if (!has_plain) continue;
    OrbitBaseline& plain = *(plains[size] = make_plain_loop(orbits_of(*sims.back())));
    contenders.push_back(contender([&plain] { plain.tick(1.0F / 60); }));
  }
  const std::vector<Measure> measures = measure(std::string(scene.name), contenders, options.budget, options.stop);

  std::vector<Scaling> results;
  auto next_measure = measures.begin();
  for (std::size_t size = 0; size < sizes.size(); ++size) {
    Scaling& result = results.emplace_back(Scaling{scene.name, sizes[size], sims.front()->simd(), {}, {}, {}});
    const double first_ms = next_measure->median;
    for (std::size_t i = 0; i < counts.size(); ++i) {
      const Measure ms = *next_measure++;
      const double speed_up = first_ms / ms.median;
      result.rows.push_back({counts[i], ms, sizes[size] / ms.median * 1000, speed_up,
                             speed_up * counts.front() / counts[i], sims[size * counts.size() + i]->state_hash()});
    }
    if (has_plain) {
      result.plain_loop = *next_measure++;
      check_same_orbits(*sims[size * counts.size()], *plains[size]);
    }
    const auto most = static_cast<std::size_t>(std::ranges::max_element(counts) - counts.begin());
    result.serial_share = serial_share_of(*sims[size * counts.size() + most], result.rows[most].ms);
  }
  return results;
}

void print(std::FILE* out, const Scaling& result) {
  fmt::print(out, "\n{}, {} objects, {}, publishing included\n", result.scene, result.objects,
             tw::to_string(result.simd));
  fmt::print(out, "{:>10} {:>10} {:>19} {:>12} {:>9} {:>11}  {}\n", "threads", "ms a tick", "quartiles", "updates/s",
             "speed-up", "efficiency", "state hash");
  for (const Scaling::Row& row : result.rows) {
    fmt::print(out, "{:>10} {:>10.4g} {:>19} {:>10.1f} M {:>8.2f}x {:>10.0f}%  {:016x}\n", row.threads, row.ms.median,
               row.ms.quartiles(), row.updates_per_second / 1e6, row.speed_up, row.efficiency * 100, row.state_hash);
  }
  if (const std::optional<Measure>& plain = result.plain_loop) {
    fmt::print(out, "{:>10} {:>10.4g} {:>19} {:>10.1f} M   the first row is {:.1f} times as fast\n", "plain loop",
               plain->median, plain->quartiles(), result.objects / plain->median / 1000,
               plain->median / result.rows.front().ms.median);
  }
  if (result.serial_share) fmt::print(out, "{:.1f}% of a tick's work is serial\n", *result.serial_share * 100);
}

}  // namespace

void compare_threads(const Options& options) {
  const std::vector<int> counts = options.threads.empty() ? usual_thread_counts() : options.threads;
  std::vector chosen = all_scenes();
  std::erase_if(chosen,
                [&](const scenes::Scene* scene) { return options.scene ? scene != options.scene : scene->flat(); });
  // A larger battle takes minutes to begin, so it is measured only when it is asked for by name.
  if (!options.scene && std::ranges::any_of(options.objects, [](std::uint32_t size) { return size > 200'000; }))
    std::erase_if(chosen, is_battle);
  const auto sizes_of = [&](const scenes::Scene* scene) {
    if (!options.objects.empty()) return options.objects;
    if (is_battle(scene)) return std::vector{scene->default_objects};
    return std::vector{scene == &scenes::orbits ? 1'000'000U : 100'000U};
  };
  for (const scenes::Scene* scene : chosen) {
    std::uint64_t objects = 0;
    for (const std::uint32_t size : sizes_of(scene)) objects += size;
    app::require_memory(objects, scene->bytes_per_object * counts.size());
  }

  std::FILE* out = options.json == "-" || options.csv == "-" || options.plot == "-" ? stderr : stdout;
  fmt::print(out, "{}, {} cores\n", app::processor_name(), tw::available_threads());
  std::vector<Scaling> results;
  for (const scenes::Scene* scene : chosen) {
    if (options.stop.stop_requested()) break;
    for (const Scaling& result : measure_scene(*scene, sizes_of(scene), counts, options))
      print(out, results.emplace_back(result));
  }

  if (!options.json.empty()) app::write_output(options.json, to_json(results));
  if (!options.csv.empty()) app::write_output(options.csv, to_csv(results));
  if (!options.plot.empty()) app::write_output(options.plot, to_svg(results));
  for (const Scaling& result : results) check_same_state(result);
}

}  // namespace bench
