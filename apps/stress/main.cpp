#include <fmt/format.h>

#include "common/blind_presenter.hpp"
#include "common/output_file.hpp"
#include "common/program.hpp"
#include "common/stop_signal.hpp"
#include "scenes/hunt.hpp"
#include "stress/display.hpp"
#include "stress/file_note.hpp"
#include "stress/hunt_display.hpp"
#include "stress/match.hpp"
#include "stress/models.hpp"
#include "stress/report.hpp"
#include "stress/time_controls.hpp"

namespace stress {
namespace {

/// With no display to be had, a plain `tickwork-stress` still shows something. Returns whether it came to that.
bool settle_display(Options& options) {
  if (options.display) return false;
  options.display = tw::Viewer::can_open_window() ? Display::window : Display::offscreen;
  if (options.display == Display::window) return false;
  if (!options.loop.ticks && !options.loop.duration && options.replay.empty() && !options.match.connects())
    options.loop.duration = std::chrono::seconds(3);
  if (options.screenshot.empty()) options.screenshot = "tickwork-stress.png";
  return true;
}

/// What follows from whether there is a window, in which the user can work time.
void settle_time(Options& options) {
  const bool window = options.display == Display::window;
  if (!window && options.loop.time_scale < 1e-6 && !options.loop.duration) {
    throw app::UsageError("--time-scale: with no window, a run that does not go forwards never ends: add --seconds");
  }
  options.loop.pause_when_finished = window && !options.loop.ticks;

  tw::SimulationOptions& simulation = options.simulation;
  simulation.app = app_name;
  simulation.history = options.history_mib ? options.history_mib != 0 : window || options.seek || options.match.join;
  if (options.history_mib) simulation.history_budget = *options.history_mib << 20;
  if (options.seek) simulation.history_span = tw::Duration::max();
}

struct Ending {
  tw::RunReport report;
  std::exception_ptr lost_window{};  ///< The simulation is whole all the same, so its outputs are written first.
};

Ending run_loop(const Options& options, tw::Simulation& sim, tw::Ticker& ticker, tw::Viewer* viewer) {
  tw::LoopOptions loop_options = options.loop;
  if (!options.replay.empty() && !sim.replaying()) loop_options.ticks = 0;  // It is of no ticks.
  if (options.match.connects()) loop_options.ticks.reset();  // The match ends itself, on a confirmed tick.
  std::optional<FrameLog> log;
  if (!options.frame_log.empty()) {
    loop_options.on_frame = [&rows = log.emplace(options.frame_log, sim.moment().time)](const tw::Frame& frame) {
      rows.add(frame);
    };
  }
  app::BlindPresenter blind;
  tw::Presenter* presenter = viewer;
  const bool asks_about_frames = log || options.loop.frame_load.max > tw::Duration{} || options.loop.frame_rate;
  if (presenter == nullptr && asks_about_frames) presenter = &blind;

  tw::Loop loop = presenter ? tw::Loop(ticker, *presenter, loop_options) : tw::Loop(ticker, loop_options);
  Ending ending;
  try {
    ending.report = app::run_until_signal(loop);
  } catch (const tw::WindowLost&) {
    ending = {loop.report(), std::current_exception()};
  }
  if (log) log->finish();
  return ending;
}

void write_profile(const Options& options, tw::Profiler& profiler, std::FILE* table) {
  if (options.profile) fmt::print(table, "{}\n", profiler.table());
  if (options.trace.empty()) return;
  app::OutputFile trace(options.trace);
  profiler.write_trace(trace.stream());
  trace.finish();
}

/// What is written once the run is over.
void write_results(const Options& options, tw::Simulation& sim, const tw::RunReport& report, tw::Viewer* viewer) {
  sim.stop_recording();
  if (options.seek) sim.seek(*options.seek);
  if (!options.save.empty()) sim.save(app::to_path(options.save), make_note(options));
  if (!options.report.empty()) app::write_output(options.report, json_report(options, sim, report, viewer));
  if (!options.screenshot.empty())
    tw::save_png(viewer->capture({.snapshot = sim.publish()}), app::to_path(options.screenshot));
}

/// The port comes before the recording, so that one in use replaces no file.
void begin(const Options& options, tw::Simulation& sim, tw::net::Match* match, std::FILE* console) {
  if (!options.load.empty()) sim.load(app::to_path(options.load));
  if (!options.replay.empty()) sim.replay(app::to_path(options.replay));
  if (match) connect(options, *match, console);
  if (!options.record.empty()) sim.record(app::to_path(options.record), make_note(options));
  if (!options.graph.empty()) app::write_output(options.graph, sim.graph());
}

void run(Options options) {
  const bool no_display = settle_display(options);
  settle_time(options);
  const std::vector outputs{options.report, options.frame_log, options.screenshot, options.graph,
                            options.save,   options.record,    options.trace};
  app::check_outputs(outputs);
  take_options_from_file(options);

  scenes::Settings settings{options.match.join ? 0 : options.objects, options.simulation.seed};
  settings.clip = options.animation;
  const std::optional<tw::Model> model = find_model(options);
  const std::unique_ptr<tw::Viewer> viewer = make_viewer(options);
  if (viewer && !options.match.connects()) add_time_controls(*viewer);
  if (!options.model.empty()) settings.model = options.mesh;  // With no display too, for a replay.
  if (viewer && model) add_models(*viewer, options, *model);

  const bool output_is_free = std::ranges::count(outputs, "-") == 0;
  std::FILE* const console = output_is_free ? stdout : stderr;
  tw::Simulation sim(options.simulation);
  options.scene->build(sim, settings);
  const auto match = options.scene == &scenes::hunt ? make_match(options, sim, console) : nullptr;
  if (match && viewer) show_hunt(*viewer, *match);
  begin(options, sim, match.get(), console);
  if (viewer && model && options.objects == 1) frame_only_object(*viewer, sim, *options.scene);

  std::optional<tw::Profiler> profiler;
  if (options.profile || !options.trace.empty())
    profiler.emplace(options.trace.empty() ? tw::ProfilerOptions{.trace_zones = 0} : tw::ProfilerOptions{});
  const auto [report, lost_window] =
      run_loop(options, sim, match ? static_cast<tw::Ticker&>(*match) : sim, viewer.get());
  if (match) match->leave();
  if (profiler) write_profile(options, *profiler, console);
  write_results(options, sim, report, viewer.get());
  if (lost_window) std::rethrow_exception(lost_window);
  if (no_display) {
    app::tell_user(fmt::format("There is no display, so this ran offscreen. The picture is {}\n",
                               app::path_text(absolute(app::to_path(options.screenshot)))));
  }
  if (output_is_free) app::write_output("-", summary(sim, report));
}

}  // namespace
}  // namespace stress

int main(int argc, char** argv) {
  return app::run_program("tickwork-stress", [&] {
    app::stop_on_signal();
    if (const auto options = stress::parse_options(argc, argv)) stress::run(*options);
  });
}
