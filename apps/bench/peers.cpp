// Each comparison has the peers that CMake found, and says which it lacks.

#include <fmt/format.h>

#include <deque>
#include <set>
#include <thread>

#include "bench/baselines/bullet_box.hpp"
#include "bench/baselines/memory_floor.hpp"
#include "bench/baselines/osg_orbits.hpp"
#include "bench/baselines/taskflow_graph.hpp"
#include "bench/benchmarks.hpp"
#include "bench/comparison.hpp"
#include "bench/orbit_check.hpp"
#include "common/machine.hpp"
#include "common/output_file.hpp"
#include "scenes/collide.hpp"

#ifdef TICKWORK_HAS_OSG
#include <tickwork/render.hpp>
#endif

namespace bench {
namespace {

using Comparisons = std::vector<Comparison>;

constexpr float tick_seconds = 1.0F / 60;

void say_missing(std::string_view peer) { fmt::print("\n{} is left out: see docs/performance.md\n", peer); }

std::set<int> one_and_many(const Options& options) { return {1, options.threads_or_all()}; }

void compare_orbits(const Options& options, Comparisons& results) {
  const std::uint32_t objects = options.objects_or(1'000'000);
  app::require_memory(objects, 5 * scenes::orbits.bytes_per_object);
  std::vector<std::unique_ptr<tw::Simulation>> sims;
  NamedContenders entries;
  for (const int threads : one_and_many(options)) {
    sims.push_back(make_scene(scenes::orbits, objects, threads));
    entries.emplace_back("Tickwork, " + threads_text(threads), contender(*sims.back()));
  }
  for (const int threads : one_and_many(options))
    entries.emplace_back("memory floor, " + threads_text(threads), contender(make_memory_floor(objects, threads)));

  std::vector<std::unique_ptr<OrbitBaseline>> baselines;
  const auto enter = [&](const std::string& name, std::unique_ptr<OrbitBaseline> baseline) {
    entries.emplace_back(name, contender([entered = baseline.get()] { entered->tick(tick_seconds); }));
    baselines.push_back(std::move(baseline));
  };
  const std::vector<scenes::Orbit> orbits = orbits_of(*sims.front());
  enter("plain loop", make_plain_loop(orbits));
#ifdef TICKWORK_HAS_ENTT
  constexpr std::uint32_t most_entt_entities = (1 << 20) - 1;
  if (objects <= most_entt_entities) {
    enter("EnTT as usual", make_ordinary_entt(orbits));
    for (const int threads : one_and_many(options))
      enter("EnTT at its best, " + threads_text(threads), make_best_entt(orbits, threads));
  }
#else
  say_missing("EnTT");
#endif
  results.push_back(compare(fmt::format("A tick of {} orbits", objects), entries, options.budget, options.stop));
  for (const auto& baseline : baselines) check_same_orbits(*sims.front(), *baseline);
}

/// Times only the calls of `run`, which come once in 8.3 ms, so that workers have gone to sleep in between.
Contender paced(const std::function<void()>& run) {
  return [timed = contender(run)](int ticks) {
    tw::Duration total{};
    for (int tick = 0; tick < ticks; ++tick) {
      std::this_thread::sleep_for(tw::tick_length(120));
      total += timed(1);
    }
    return total;
  };
}

void compare_graphs(const Options& options, Comparisons& results) {
  constexpr std::size_t width = 8;
  using Counters = std::array<std::int64_t, width * width>;
  std::deque<Counters> counters;
  NamedContenders back_to_back;
  NamedContenders at_120_hz;
  const auto enter = [&](const std::string& name, const std::function<void()>& run) {
    back_to_back.emplace_back(name, contender(run));
    at_120_hz.emplace_back(name, paced(run));
  };
  const auto enter_ours = [&](const std::string& name, tw::Duration inline_below) {
    const auto sim = std::make_shared<tw::Simulation>(
        tw::SimulationOptions{.threads = options.threads_or_all(), .inline_below = inline_below});
    std::vector<std::string> layer;
    std::vector<std::string> layer_before;
    for (std::size_t index = 0; std::int64_t& counter : counters.emplace_back()) {
      sim->add_system(layer.emplace_back(std::to_string(index++)), [&counter] { ++counter; }, {.after = layer_before});
      if (layer.size() == width) layer_before = std::exchange(layer, {});
    }
    enter(name, [sim] {
      sim->step();
      sim->publish();
    });
  };
  enter_ours("Tickwork", tw::SimulationOptions{}.inline_below);
  enter_ours("Tickwork, made to use its workers", {});
#ifdef TICKWORK_HAS_TASKFLOW
  for (const int threads : one_and_many(options))
    enter("Taskflow, " + threads_text(threads), make_taskflow_graph(counters.emplace_back(), width, threads));
#else
  say_missing("Taskflow");
#endif
  results.push_back(compare("64 empty systems, back to back", back_to_back, options.budget / 2, options.stop));
  results.push_back(compare("64 empty systems, at 120 Hz", at_120_hz, options.budget, options.stop));
  if (std::ranges::count(counters, counters.front()) != std::ssize(counters)) throw tw::Error("a graph skipped a task");
}

void compare_collide([[maybe_unused]] const Options& options, [[maybe_unused]] Comparisons& results) {
#ifdef TICKWORK_HAS_BULLET
  constexpr std::size_t bullet_bytes_per_ball = 4000;
  const std::uint32_t balls = options.objects_or(100'000);
  app::require_memory(balls, bullet_bytes_per_ball);
  const auto sim = make_scene(scenes::collide, balls, options.threads_or_all());
  const auto energy = [&sim] {
    double total = 0;
    sim->each([&](const scenes::Ball& ball) { total += glm::dot(ball.velocity, ball.velocity); });
    return total;
  };
  BulletBox bullet(scenes::box_half_side(balls), scenes::ball_radius);
  sim->each([&](const tw::Position& at, const scenes::Ball& ball) {
    bullet.add_ball({at.x, at.y, at.z}, {ball.velocity.x, ball.velocity.y, ball.velocity.z});
  });

  const double first_energy = energy();
  results.push_back(compare(fmt::format("A tick of {} colliding balls", balls),
                            {{"Tickwork, " + threads_text(sim->threads()), contender(*sim)},
                             {"Bullet, 1 thread", contender([&] { bullet.tick(tick_seconds); })}},
                            options.budget, options.stop));
  fmt::print("After {} ticks from one start, Tickwork has {:.2f}% of the energy, and Bullet {:.2f}%.\n",
             sim->moment().tick, 100 * energy() / first_energy, 100 * bullet.energy() / first_energy);
#else
  say_missing("Bullet");
#endif
}

void compare_windows([[maybe_unused]] const Options& options, [[maybe_unused]] Comparisons& results) {
#ifdef TICKWORK_HAS_OSG
  if (tw::Viewer::can_open_window()) {
    const auto sim =
        make_scene(scenes::orbits, std::min(options.objects_or(10'000), 100'000U), options.threads_or_all());
    const std::vector<scenes::Orbit> orbits = orbits_of(*sim);
    // Each round has a window of its own, so that neither covers the other.
    const Contender ours = [&](int frames) {
      tw::Viewer viewer({.vsync = false, .redraw = tw::Redraw::full});
      const tw::RunReport run = tw::run(*sim, viewer, {.frame_rate = 0, .duration = std::chrono::seconds(1)});
      return run.elapsed * frames / run.frames;
    };
    const Contender theirs = [&](int frames) {
      return time_osg_frames(orbits, std::max(frames, 8)) * frames / std::max(frames, 8);
    };
    results.push_back(compare(fmt::format("A frame of {} orbits in a window", orbits.size()),
                              {{"Tickwork", ours}, {"OpenSceneGraph", theirs}}, 2 * options.budget, options.stop));
    return;
  }
#endif
  say_missing("OpenSceneGraph, which needs a display,");
}

}  // namespace

void compare_peers(const Options& options) {
  fmt::print("{}, {} cores\n", app::processor_name(), tw::available_threads());
  Comparisons results;
  const std::vector<std::pair<void (*)(const Options&, Comparisons&), const scenes::Scene*>> comparisons{
      {compare_orbits, &scenes::orbits},
      {compare_graphs, nullptr},
      {compare_collide, &scenes::collide},
      {compare_windows, nullptr}};
  for (const auto& [run_comparison, scene] : comparisons) {
    if (!options.stop.stop_requested() && (!options.scene || options.scene == scene)) run_comparison(options, results);
  }
  if (!options.plot.empty()) app::write_output(options.plot, to_svg(results));
}

}  // namespace bench
