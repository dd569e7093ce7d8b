#include "stress/file_note.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "common/machine.hpp"
#include "common/program.hpp"
#include "scenes/hunt.hpp"

namespace stress {
namespace {

bool replays_with(const Options& options, tw::Mesh mesh) {
  tw::Simulation sim(
      {.seed = options.simulation.seed, .threads = options.simulation.threads, .app = options.simulation.app});
  options.scene->build(sim, {options.objects, options.simulation.seed, mesh});
  try {
    sim.replay(app::to_path(options.replay));
    while (sim.replaying()) sim.step();
  } catch (const tw::Error&) {
    return false;  // If no mesh fits, the real replay says why.
  }
  return true;
}

/// A note of format 1 does not name the mesh, and a run with no display used another mesh id. Only `flock` spawns
/// during such a run, and the wrong mesh fails as soon as a boid hatches.
tw::Mesh unnamed_mesh_of(const Options& options) {
  constexpr tw::Mesh headless{7};
  const bool fits = options.scene == &scenes::flock && replays_with(options, headless);
  return fits && !replays_with(options, model_mesh) ? headless : model_mesh;
}

}  // namespace

std::string make_note(const Options& options) {
  const std::string model = options.model.empty() ? "" : app::path_text(absolute(app::to_path(options.model)));
  const nlohmann::json note{{"scene", options.scene->name},    {"objects", options.objects},
                            {"seed", options.simulation.seed}, {"model", model},
                            {"animation", options.animation},  {"mesh", options.mesh.id}};
  return note.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

void take_options_from_file(Options& options) {
  const std::string& file = options.replay.empty() ? options.load : options.replay;
  if (file.empty()) return;
  const tw::FileInfo info = tw::inspect_file(app::to_path(file));
  if (info.app != app_name) throw tw::Error(fmt::format("'{}' is from another app: open it with that", file));

  std::string model;
  std::string animation;
  tw::Mesh mesh;
  try {
    const nlohmann::json note = nlohmann::json::parse(info.note);
    const std::string scene = note.at("scene");
    options.scene = scene == scenes::hunt.name ? &scenes::hunt : &scenes::named(scene);
    options.objects = note.at("objects");
    options.simulation.seed = note.at("seed");
    model = note.at("model");
    animation = note.value("animation", "");
    mesh.id = note.value("mesh", 0U);
    app::require_memory(options.objects, options.scene->bytes_per_object);
  } catch (const std::exception& error) {
    throw tw::Error(fmt::format("'{}' describes a scene that cannot be built: {}", file, error.what()));
  }

  check_scene_flags(options);

  // Whether objects have a model is part of their state, but the choice of model is not.
  if (model.empty() && !options.model.empty()) {
    throw app::UsageError(fmt::format("--model: '{}' was made with no model: leave the flag out", file));
  }
  if (!options.animation.empty() && options.animation != animation) {
    throw app::UsageError(fmt::format("--animation: '{}' has its own clips: leave the flag out", file));
  }
  options.animation = animation;
  if (options.model.empty()) options.model = model;
  if (!model.empty() && !options.replay.empty()) options.mesh = mesh == tw::Mesh{} ? unnamed_mesh_of(options) : mesh;
  if (info.cut_short && !options.replay.empty()) {
    app::tell_user(fmt::format("{}: warning: '{}' was cut short, and plays as far as it is whole\n", app_name, file));
  }
}

}  // namespace stress
