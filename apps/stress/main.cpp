#include "common/program.hpp"
#include "common/stop_signal.hpp"
#include "launcher/launcher.hpp"
#include "scenes/hunt.hpp"
#include "stress/display.hpp"
#include "stress/file_note.hpp"
#include "stress/hunt_display.hpp"
#include "stress/models.hpp"
#include "stress/time_controls.hpp"

namespace stress {
namespace {

void add_hunt_input(tw::net::Match& match, const Options& options) {
  if (options.match.bot) {
    match.add_input([bot = scenes::Bot(options.simulation.seed), &match](const tw::Input&) mutable {
      return bot.steer(match.status().player.value_or(0));
    });
  } else {
    match.add_input(scenes::steer_by_controls);
  }
}

void run(Options options) {
  app::Launcher launcher(app_name, options);
  take_options_from_file(options);

  scenes::Settings settings{options.match.join ? 0 : options.objects, options.simulation.seed};
  settings.clip = options.animation;
  const std::optional<tw::Model> model = find_model(options);
  options.viewer.title = "Tickwork: " + std::string(options.scene->name);
  const std::unique_ptr<tw::Viewer> viewer = launcher.make_viewer();
  if (viewer) show_scene(*viewer, options);
  if (viewer && !options.match.connects()) add_time_controls(*viewer);
  if (!options.model.empty()) settings.model = options.mesh;  // With no display too, for a replay.
  if (viewer && model) add_models(*viewer, options, *model);

  tw::Simulation sim(options.simulation);
  options.scene->build(sim, settings);
  std::unique_ptr<tw::net::Match> match;
  if (options.scene == &scenes::hunt) {
    match = std::make_unique<tw::net::Match>(sim, launcher.match_options());
    add_hunt_input(*match, options);
    if (viewer) show_hunt(*viewer, *match);
  }
  launcher.begin(sim, match.get(), make_note(options));
  if (viewer && model && options.objects == 1) frame_only_object(*viewer, sim, *options.scene);

  tw::Loop loop = launcher.make_loop(viewer.get());
  launcher.run(loop);
  launcher.finish([&] {
    return app::ReportFields{{"scene", options.scene->name},
                             {"objects", sim.resource<scenes::Population>().objects},
                             {"seed", options.simulation.seed}};
  });
}

}  // namespace
}  // namespace stress

int main(int argc, char** argv) {
  return app::run_program("tickwork-stress", [&] {
    app::stop_on_signal();
    if (const auto options = stress::parse_options(argc, argv)) stress::run(*options);
  });
}
