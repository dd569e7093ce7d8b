// The benchmarks of tickwork-bench. Each prints its table to standard output.
#pragma once

#include <stop_token>
#include <string>
#include <vector>

#include "bench/measure.hpp"

namespace bench {

struct Options {
  const scenes::Scene* scene = nullptr;           ///< Null for all.
  std::vector<std::uint32_t> objects;             ///< Empty for the benchmark's own choice.
  std::vector<int> threads;                       ///< Empty for the benchmark's own choice.
  tw::Duration budget = std::chrono::seconds(8);  ///< The time to spend on each table.
  std::string only;                               ///< What the name of a row must contain.
  std::string json;
  std::string csv;
  std::string plot;
  std::stop_token stop;

  std::uint32_t objects_or(std::uint32_t usual) const { return objects.empty() ? usual : objects.front(); }
  int threads_or_all() const { return threads.empty() ? tw::available_threads() : threads.front(); }
};

/// One thread against many. Throws if their hashes differ.
void compare_threads(const Options& options);

/// Everyday work on one thread, beside EnTT. Throws if their results differ.
void compare_everyday_work(const Options& options);

/// Awkward shapes of world, each against an ordinary one.
void compare_cliffs(const Options& options);

/// The three loop styles, under a slow frame and under a slow tick.
void compare_loops(const Options& options);

/// A tick in which 1% of the entities die and as many are born, against one in which none do.
void compare_churn(const Options& options);

/// What history adds to a tick and to memory, and how fast seeks and reverse play are.
void compare_history(const Options& options);

/// Questions about a minute of the flock, each against running that minute. Throws if the NaN is not found.
void measure_inspector(const Options& options);

/// A networked tick that first rolls back, against one with no network.
void measure_rollback(const Options& options);

/// Lists beside `std::vector`, reactions, and the ids of parallel spawns.
void compare_state(const Options& options);

/// Zones, tiny ticks, pacing and idling.
void measure_overheads(const Options& options);

/// A tick and its upload when 1% of the objects move, against when all do.
void compare_sparse(const Options& options);

/// Tickwork against the memory floor, EnTT, Taskflow, Bullet and OpenSceneGraph.
void compare_peers(const Options& options);

}  // namespace bench
