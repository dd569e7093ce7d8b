#include <fmt/core.h>

#include "common/blind_presenter.hpp"
#include "common/output_file.hpp"
#include "common/program.hpp"
#include "common/stop_signal.hpp"
#include "stress/display.hpp"
#include "stress/report.hpp"

namespace stress {
namespace {

/// With no display to be had, a plain `tickwork-stress` still shows something. Returns whether it came to that.
bool settle_display(Options& options) {
  if (options.display) return false;
  options.display = tw::Viewer::can_open_window() ? Display::window : Display::offscreen;
  if (options.display == Display::window) return false;
  if (!options.loop.ticks && !options.loop.duration) options.loop.duration = std::chrono::seconds(3);
  if (options.screenshot.empty()) options.screenshot = "tickwork-stress.png";
  return true;
}

tw::RunReport run_loop(const Options& options, tw::Simulation& sim, tw::Presenter* presenter,
                       const std::stop_token& stop) {
  tw::LoopOptions loop_options = options.loop;
  std::optional<FrameLog> log;
  if (!options.frame_log.empty()) {
    loop_options.on_frame = [&rows = log.emplace(options.frame_log, sim.moment().time)](const tw::Frame& frame) {
      rows.add(frame);
    };
  }
  app::BlindPresenter blind;
  const bool asks_about_frames = log || options.loop.frame_load.max > tw::Duration{} || options.loop.frame_rate;
  if (presenter == nullptr && asks_about_frames) presenter = &blind;

  tw::Loop loop = presenter ? tw::Loop(sim, *presenter, loop_options) : tw::Loop(sim, loop_options);
  const std::stop_callback on_signal(stop, [&loop] { loop.stop(); });
  const tw::RunReport report = loop.run();
  if (log) log->finish();
  return report;
}

void run(Options options, const std::stop_token& stop) {
  const bool no_display = settle_display(options);
  const std::vector outputs{options.report, options.frame_log, options.screenshot, options.graph};
  app::check_outputs(outputs);

  scenes::Settings settings{options.objects, options.simulation.seed};
  const tw::Model model = options.model.empty() ? tw::Model{} : tw::fit(tw::load_model(options.model), 1);
  const std::unique_ptr<tw::Viewer> viewer = make_viewer(options);
  if (!options.model.empty()) settings.model = viewer->add_model(model);

  tw::Simulation sim(options.simulation);
  options.scene->build(sim, settings);
  if (!options.model.empty() && options.objects == 1) frame_only_object(*viewer, sim, *options.scene);
  if (!options.graph.empty()) app::write_output(options.graph, sim.graph());

  const tw::RunReport report = run_loop(options, sim, viewer.get(), stop);

  if (!options.report.empty()) {
    app::write_output(options.report, json_report(options, sim, report, viewer ? viewer->gl_renderer() : "",
                                                  viewer ? viewer->redrawn_fraction() : 0));
  }
  if (!options.screenshot.empty()) tw::save_png(viewer->capture({.snapshot = sim.publish()}), options.screenshot);
  if (no_display) {
    fmt::print(stderr, "There is no display, so this ran offscreen. The picture is {}\n",
               std::filesystem::absolute(options.screenshot).string());
  }
  if (std::ranges::count(outputs, "-") == 0) app::write_output("-", summary(sim, report));
}

}  // namespace
}  // namespace stress

int main(int argc, char** argv) {
  return app::run_program("tickwork-stress", [&] {
    const app::StopSignal signal;
    if (const auto options = stress::parse_options(argc, argv)) stress::run(*options, signal.token());
  });
}
