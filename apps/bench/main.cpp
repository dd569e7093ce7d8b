#include "bench/benchmarks.hpp"
#include "common/arguments.hpp"
#include "common/machine.hpp"
#include "common/output_file.hpp"
#include "common/stop_signal.hpp"

namespace bench {
namespace {

template <class Number>
void add_list(CLI::App& parser, const std::string& flag, std::vector<Number>& list, Number min, Number max,
              const std::string& help) {
  const auto read = [=, &list](const std::vector<std::string>& texts) {
    for (const std::string& text : texts) list.push_back(app::require_number(flag, text, min, max));
  };
  parser.add_option_function<std::vector<std::string>>(flag, read, help)
      ->delimiter(',')
      ->allow_extra_args(false)
      ->type_name("N,N");
}

void run(int argc, const char* const* argv) {
  Options options;
  options.stop = app::stop_on_signal();
  double seconds = tw::to_seconds(options.budget);

  CLI::App parser("Compares one thread with many, and fails if they end in different states.", "tickwork-bench");
  app::add_named(parser, "--scene", options.scene, all_scenes(), "Only this scene");
  add_list(parser, "--objects", options.objects, 1U, app::max_objects,
           "How many objects (1000000 orbits, 20000 in skirmish, else 100000)");
  add_list(parser, "--threads", options.threads, 1, tw::max_threads, "Thread counts (1, 2, 4 and on, up to the cores)");
  app::add_number(parser, "--seconds", seconds, 0.01, 3600.0, "How long to measure for each table (8)");
  parser.add_option("--only", options.only, "Only the rows of ecs or cliffs whose name contains this")
      ->type_name("TEXT");
  parser.add_option("--json", options.json, "Write the results as JSON")->type_name("FILE");
  parser.add_option("--csv", options.csv, "Write the results as CSV")->type_name("FILE");
  parser.add_option("--plot", options.plot, "Draw the results as SVG")->type_name("FILE");

  auto* benchmark = &compare_threads;
  const auto add_benchmark = [&](const std::string& name, auto* function, const std::string& help) {
    parser.add_subcommand(name, help)->fallthrough()->callback([&benchmark, function] { benchmark = function; });
  };
  add_benchmark("ecs", &compare_everyday_work, "Everyday work, from spawning to chains of systems, beside EnTT");
  add_benchmark("cliffs", &compare_cliffs, "Awkward shapes of world, each against an ordinary one");
  add_benchmark("loops", &compare_loops, "The three loop styles, under a slow frame and under a slow tick");
  add_benchmark("churn", &compare_churn, "What spawning and despawning 1% of the entities adds to a tick");
  add_benchmark("history", &compare_history, "What history costs, and how fast seeks and reverse play are");
  add_benchmark("state", &compare_state, "Lists beside std::vector, reactions, and ids from parallel spawns");
  add_benchmark("overheads", &measure_overheads, "What zones, tiny ticks, pacing and idling cost");
#ifndef TICKWORK_NO_INSPECTOR
  add_benchmark("inspector", &measure_inspector, "Searches of a minute of history, against running that minute");
#endif
#ifdef TICKWORK_HAS_RENDER
  add_benchmark("sparse", &compare_sparse, "A tick and its upload when 1% of the objects move");
#endif
#ifdef TICKWORK_HAS_NET
  add_benchmark("rollback", &measure_rollback, "A networked tick that first rolls back 8, against a plain one");
#endif
  add_benchmark("peers", &compare_peers, "Tickwork against the memory floor and the libraries that are installed");
  parser.require_subcommand(0, 1);
  if (!app::parse(parser, argc, argv)) return;

  const bool wants_files = !(options.json + options.csv + (benchmark == &compare_peers ? "" : options.plot)).empty();
  if (benchmark != &compare_threads && (wants_files || options.objects.size() > 1 || options.threads.size() > 1)) {
    throw app::UsageError("--json, --csv and lists are for the comparison of threads, and --plot for that and peers");
  }
  app::check_outputs({options.json, options.csv, options.plot});
  options.budget = std::chrono::round<tw::Duration>(std::chrono::duration<double>(seconds));
  benchmark(options);
}

}  // namespace
}  // namespace bench

int main(int argc, char** argv) {
  return app::run_program("tickwork-bench", [&] { bench::run(argc, argv); });
}
