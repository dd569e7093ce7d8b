// The flags that tickwork-stress and tickwork-skirmish share. docs/command-line.md describes them.
#pragma once

#include <tickwork/render.hpp>

#include "launcher/match_flags.hpp"

namespace app {

enum class Display { window, offscreen, none };

struct Flags {
  tw::SimulationOptions simulation;
  tw::LoopOptions loop;
  MatchFlags match;

  std::optional<Display> display;
  tw::ViewerOptions viewer;
  std::optional<bool> hud;
  bool shadows = false;

  std::optional<std::size_t> history_mib;
  std::optional<std::int64_t> seek;
  std::string load;
  std::string replay;
  bool has_timeline = false;  ///< Whether the program keeps a replay open in a window.

  // Outputs; empty if not asked for.
  std::string save;
  std::string record;
  std::string report;
  std::string frame_log;
  std::string screenshot;
  std::string graph;
  std::string trace;
  bool profile = false;

  std::vector<std::string> outputs() const { return {report, frame_log, screenshot, graph, save, record, trace}; }
};

/// The help takes the defaults of `--size`, `--hud`, `--shadows` and `--prediction` from `flags`. The other defaults
/// that it names are fixed text.
void add_flags(CLI::App& parser, Flags& flags);

/// Throws a `UsageError` for what cannot be run.
void check_flags(const Flags& flags);

}  // namespace app
