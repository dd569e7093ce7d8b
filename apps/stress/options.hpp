#pragma once

#include <optional>
#include <string>

#include "launcher/flags.hpp"
#include "scenes/scenes.hpp"

namespace stress {

/// What the model of `--model` is drawn as.
inline constexpr tw::Mesh model_mesh = tw::Mesh::model(0);

struct Options : app::Flags {
  const scenes::Scene* scene = &scenes::orbits;
  std::uint32_t objects = 0;
  std::string model;
  std::string animation;
  tw::Mesh mesh = model_mesh;  ///< What objects are spawned with if there is a model. A replay takes its recording's.
};

/// Throws a `UsageError` for flags that the scene does not take.
void check_scene_flags(const Options& options);

/// Nothing if only the help was asked for. Throws a `UsageError` for what cannot be run.
std::optional<Options> parse_options(int argc, const char* const* argv);

}  // namespace stress
