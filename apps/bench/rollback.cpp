#include <fmt/format.h>
#include <numeric>

#include "bench/benchmarks.hpp"
#include "common/machine.hpp"
#include "scenes/hunt.hpp"

namespace bench {
namespace {

/// A machine that plays `hunt`. With `weaves`, it changes its input in every tick, so every prediction of that input is
/// wrong.
struct Hunter {
  Hunter(const Options& options, bool history, bool weaves)
      : sim({.threads = options.threads_or_all(), .history = history}), match(sim) {
    scenes::hunt.build(sim, {options.objects_or(10'000)});
    match.add_input([weaves, turn = 0](const tw::Input&) mutable {
      return scenes::Steer{static_cast<std::int8_t>(weaves ? ++turn % 100 : 0)};
    });
  }

  /// All that a loop's ticking thread would do for one tick, if that is ready.
  void tick(tw::Duration now) {
    if (!match.poll_pace(now).value_or(tw::Pace{}).ready) return;
    match.tick({});
    shown = {match.publish(), shown[0], shown[1]};
  }

  tw::Simulation sim;
  tw::net::Match match;
  std::array<tw::SnapshotRef, 3> shown;
};

}  // namespace

void measure_rollback(const Options& options) {
  fmt::print("{}, {} threads, {} boids\n", app::processor_name(), options.threads_or_all(), options.objects_or(10'000));
  app::require_memory(options.objects_or(10'000), 4 * scenes::hunt.bytes_per_object);
  Hunter alone(options, false, true);
  Hunter host(options, false, true);
  Hunter guest(options, true, false);
  tw::net::FakeNetwork network;
  host.match.host({.players = 2}, network.listen());
  guest.match.join({}, network.connect());

  // The guest runs as far ahead as it may, and from then on one tick for each of the host's.
  const int depth = tw::net::MatchOptions{}.prediction;
  tw::Duration now{};
  while (host.sim.moment().tick == 0) {
    host.tick(now += std::chrono::microseconds(100));
    guest.tick(now);
    std::this_thread::sleep_for(std::chrono::microseconds(100));  // The state may be packed on another thread.
  }
  for (int i = 0; i < depth; ++i) guest.tick(now);
  alone.tick(now);

  const auto timed = [&now](Hunter& hunter) { return contender([&] { hunter.tick(now); })(1); };
  const std::int64_t first_rollback = guest.match.status().network.rollbacks;
  std::array<std::vector<double>, 2> ratios;  // Of the host and the guest.
  tw::Duration plain{};
  for (tw::Duration spent{}; ratios[0].empty() || (spent < options.budget && !options.stop.stop_requested());) {
    now += tw::tick_length(host.sim.tick_rate());
    const std::array times{timed(alone), timed(host), timed(guest)};
    for (const int i : {0, 1}) ratios[i].push_back(tw::to_seconds(times[i + 1]) / tw::to_seconds(times[0]));
    plain += times[0];
    spent += times[0] + times[1] + times[2];
  }
  const tw::NetworkStatus figures = guest.match.status().network;
  if (figures.rollbacks - first_rollback != std::ssize(ratios[1]) || figures.rollback_depth != depth)
    throw tw::Error(fmt::format("the guest did not roll back {} ticks in every tick", depth));

  const auto print = [](std::string_view what, std::vector<double> all) {
    std::ranges::sort(all);
    const double mean = std::accumulate(all.begin(), all.end(), 0.0) / static_cast<double>(all.size());
    fmt::print("{:<44} {:.2f} times that; quartiles {:.2f} and {:.2f}\n", what, mean, all[all.size() / 4],
               all[all.size() * 3 / 4]);
  };
  fmt::print("{:<44} {:.3g} ms, over {} ticks\n", "a tick alone, with no history",
             tw::to_seconds(plain) * 1000 / static_cast<double>(ratios[0].size()), ratios[0].size());
  print("the host's", ratios[0]);
  print(fmt::format("a guest's that first rolls back {} ticks", depth), ratios[1]);
}

}  // namespace bench
