#include "stress/models.hpp"

#include <fmt/format.h>

#include "common/program.hpp"
#include "scenes/crowd.hpp"
#include "scenes/crowd_models.hpp"
#include "stress/file_note.hpp"

namespace stress {
namespace {

void require_clip(const tw::Model& model, const std::string& name) {
  if (name.empty() || model.find_clip(name)) return;
  std::string names;
  for (const tw::ModelClip& clip : model.clips) names += (names.empty() ? "" : ", ") + clip.name;
  throw app::UsageError(
      fmt::format("--animation: the model has no clip '{}': it has {}", name, names.empty() ? "none" : names));
}

}  // namespace

std::optional<tw::Model> find_model(const Options& options) {
  const bool from_file = !options.model.empty();
  if (from_file ? options.display == app::Display::none : options.scene != &scenes::crowd) return std::nullopt;
  tw::Model model = from_file ? tw::fit(tw::load_model(app::to_path(options.model)), 1) : scenes::make_crowd_figure();
  for (const std::string& warning : model.warnings)
    app::tell_user(fmt::format("{}: warning: {}: {}\n", app_name, options.model, warning));
  require_clip(model, options.animation);
  return model;
}

void add_models(tw::Viewer& viewer, const Options& options, const tw::Model& model) {
  viewer.set_model(options.model.empty() ? scenes::crowd_figure : model_mesh, model);
  if (options.scene == &scenes::crowd) viewer.set_model(scenes::crowd_ground, scenes::make_crowd_ground(model));
}

}  // namespace stress
