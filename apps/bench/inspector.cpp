#include <fmt/format.h>
#include <limits>

#include <tickwork/sim/inspector.hpp>

#include "bench/benchmarks.hpp"
#include "common/machine.hpp"

namespace bench {
namespace {

constexpr std::int64_t searched_ticks = 3600;

/// No system of the scene reads this component, so the NaN does not spread.
struct Canary {
  float song = 0;
};

/// The flock, and one more system, which spoils a number in the last tick: the worst case for a search.
void build_with_bug(tw::Simulation& sim, std::uint32_t boids) {
  scenes::flock.build(sim, {boids});
  sim.spawn(Canary{});
  sim.add_system("spoil", [](const tw::Tick& tick, Canary& canary) {
    if (tick.number == searched_ticks) canary.song = std::numeric_limits<float>::quiet_NaN();
  });
}

double seconds_of(const std::function<void()>& work) { return tw::to_seconds(contender(work)(1)); }

}  // namespace

void measure_inspector(const Options& options) {
  const std::uint32_t boids = options.objects_or(10'000);
  const int threads = options.threads_or_all();
  app::require_memory(boids, 2 * scenes::flock.bytes_per_object);
  fmt::print("{}, {} threads: {} ticks of {} boids\n", app::processor_name(), threads, searched_ticks, boids);

  show_progress("running the minute with history");
  tw::Simulation sim({.threads = threads, .history = true});
  build_with_bug(sim, boids);
  sim.step(searched_ticks);
  const tw::Inspector inspector(sim);
  const tw::FieldPath predator{inspector.find("Predator").at(0).entity, "Position.x"};

  // The plain run has no history and publishes nothing. Half of it comes before each question and half after, so that
  // both meet the same noise.
  const auto compare = [&](std::string_view question, const std::function<void()>& ask) {
    if (options.stop.stop_requested()) return;
    show_progress(std::string(question));
    tw::Simulation plain({.threads = threads});
    build_with_bug(plain, boids);
    const auto run_half = [&plain] { plain.step(searched_ticks / 2); };
    const double first_half = seconds_of(run_half);
    const double asking = seconds_of(ask);
    const double running = first_half + seconds_of(run_half);
    show_progress("");
    fmt::print("{:<40} {:>8.3f} s against {:.3f} s: {:.3g} times\n", question, asking, running, asking / running);
  };
  compare("the first NaN, in the last tick", [&] {
    const tw::FieldChange found = inspector.first_nan().value_or(tw::FieldChange{});
    if (found.tick != searched_ticks || found.by.system != "spoil")
      throw tw::Error("wrong answer: " + to_string(found));
  });
  compare("who changed what never changed", [&] { inspector.who_changed({{}, "Population"}); });
  compare("who changed a position", [&] { inspector.who_changed(predator); });
  compare("a plot", [&] { inspector.series(predator); });
}

}  // namespace bench
