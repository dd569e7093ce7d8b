#pragma once

#include <optional>
#include <string>

#include "scenes/scenes.hpp"
#include "stress/match_options.hpp"

namespace stress {

enum class Display { window, offscreen, none };

/// What the model of `--model` is drawn as.
inline constexpr tw::Mesh model_mesh = tw::Mesh::model(0);

struct Options {
  const scenes::Scene* scene = &scenes::orbits;
  std::uint32_t objects = 0;
  tw::SimulationOptions simulation;
  tw::LoopOptions loop;
  MatchFlags match;

  std::optional<Display> display;
  glm::ivec2 size{1024, 768};
  bool vsync = true;
  std::optional<bool> hud;
  int samples = 1;
  std::optional<int> device;
  bool redraw_all = false;
  bool shadows = false;
  int frames_in_flight = 2;
  std::string model;
  std::string animation;
  tw::Mesh mesh = model_mesh;  ///< What objects are spawned with if there is a model. A replay takes its recording's.

  std::optional<std::size_t> history_mib;
  std::optional<std::int64_t> seek;
  std::string load;
  std::string replay;

  // Outputs; empty if not asked for.
  std::string save;
  std::string record;
  std::string report;
  std::string frame_log;
  std::string screenshot;
  std::string graph;
  std::string trace;
  bool profile = false;
};

/// Nothing if only the help was asked for. Throws a `UsageError` for what cannot be run.
std::optional<Options> parse_options(int argc, const char* const* argv);

}  // namespace stress
