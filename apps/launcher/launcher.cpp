#include "launcher/launcher.hpp"

#include <fmt/format.h>

#include "common/machine.hpp"
#include "common/program.hpp"
#include "common/stop_signal.hpp"
#include "launcher/connection.hpp"

namespace app {
namespace {

/// Without `--display`, a run that cannot open a window draws offscreen and saves a screenshot. Returns true in that
/// case.
bool choose_display(std::string_view program, Flags& flags) {
  if (flags.display) return false;
  flags.display = tw::Viewer::can_open_window() ? Display::window : Display::offscreen;
  if (flags.display == Display::window) return false;
  if (!flags.loop.ticks && !flags.loop.duration && flags.replay.empty() && !flags.match.connects())
    flags.loop.duration = std::chrono::seconds(3);
  if (flags.screenshot.empty()) flags.screenshot = fmt::format("{}.png", program);
  return true;
}

/// Only in a window can the user pause and rewind.
void choose_time_options(Flags& flags) {
  const bool window = flags.display == Display::window;
  if (!window && flags.loop.time_scale < 1e-6 && !flags.loop.duration)
    throw UsageError("--time-scale: with no window, a run that does not go forwards never ends: add --seconds");
  flags.loop.pause_when_finished = window && !flags.loop.ticks;

  tw::SimulationOptions& simulation = flags.simulation;
  const bool predicts = flags.match.join && flags.match.options.prediction > 0;
  simulation.history = flags.history_mib ? flags.history_mib != 0 : window || flags.seek || predicts;
  if (flags.history_mib) simulation.history_budget = *flags.history_mib << 20;
  if (flags.seek) simulation.history_span = tw::Duration::max();
}

}  // namespace

Launcher::Launcher(std::string_view program, Flags& flags)
    : flags_(flags), has_no_display_(choose_display(program, flags)) {
  flags.simulation.app = program;
  choose_time_options(flags);
  check_outputs(flags.outputs());
  if (flags.display != Display::none) keep_freed_memory();
  if (std::ranges::count(flags.outputs(), "-") > 0) console_ = stderr;
}

std::unique_ptr<tw::Viewer> Launcher::make_viewer() const {
  if (flags_.display == Display::none) return nullptr;
  tw::ViewerOptions options = flags_.viewer;
  options.offscreen = flags_.display == Display::offscreen;
  options.overlay = flags_.hud.value_or(!options.offscreen);
  auto viewer = std::make_unique<tw::Viewer>(options);
  viewer->stage().lighting().shadows = flags_.shadows;
  return viewer;
}

tw::net::MatchOptions Launcher::match_options() const {
  tw::net::MatchOptions options = flags_.match.options;
  options.on_log = [console = console_](std::string_view line) { print_line(console, line); };
  if (flags_.match.connects()) options.last_tick = flags_.loop.ticks;
  return options;
}

// The port is opened before the recording, so that one in use replaces no file.
void Launcher::begin(tw::Simulation& sim, tw::net::Match* match, std::string note) {
  sim_ = &sim;
  match_ = match;
  note_ = std::move(note);
  if (!flags_.load.empty()) sim.load(to_path(flags_.load));
  if (!flags_.replay.empty()) start_replay(to_path(flags_.replay));
  if (match) connect(*match, flags_.match, flags_.simulation.seed, console_);
  if (!flags_.record.empty()) sim.record(to_path(flags_.record), note_);
  if (!flags_.graph.empty()) write_output(flags_.graph, sim.graph());
}

void Launcher::start_replay(const std::filesystem::path& file) {
  if (flags_.has_timeline && flags_.loop.pause_when_finished) {
    sim_->open_replay(file);
  } else {
    sim_->replay(file);
    if (!sim_->replaying()) flags_.loop.ticks = 0;  // The recording has no ticks.
  }
}

tw::Loop Launcher::make_loop(tw::Viewer* viewer) {
  viewer_ = viewer;
  tw::LoopOptions options = flags_.loop;
  if (flags_.match.connects()) options.ticks.reset();  // The match ends itself, on a confirmed tick.
  if (!flags_.frame_log.empty()) {
    frame_log_.emplace(flags_.frame_log, sim_->moment().time);
    options.on_frame = [this](const tw::Frame& frame) { frame_log_->add(frame); };
  }
  tw::Ticker& ticker = match_ ? static_cast<tw::Ticker&>(*match_) : *sim_;
  if (viewer) return {ticker, *viewer, options};
  const bool asks_about_frames = frame_log_ || options.frame_load.max > tw::Duration{} || options.frame_rate;
  return asks_about_frames ? tw::Loop(ticker, blind_presenter_, options) : tw::Loop(ticker, options);
}

void Launcher::run(tw::Loop& loop) {
  std::optional<tw::Profiler> profiler;
  if (flags_.profile || !flags_.trace.empty())
    profiler.emplace(flags_.trace.empty() ? tw::ProfilerOptions{.trace_zones = 0} : tw::ProfilerOptions{});
  try {
    report_ = run_until_signal(loop);
  } catch (const tw::WindowLost&) {
    report_ = loop.report();
    lost_window_ = std::current_exception();
  }
  if (frame_log_) frame_log_->finish();
  if (match_) match_->leave();
  if (profiler) write_profile(*profiler);
}

void Launcher::write_profile(tw::Profiler& profiler) const {
  if (flags_.profile) fmt::print(console_, "{}\n", profiler.table());
  if (flags_.trace.empty()) return;
  OutputFile trace(flags_.trace);
  profiler.write_trace(trace.stream());
  trace.finish();
}

void Launcher::finish(const std::function<ReportFields()>& describe) {
  sim_->stop_recording();
  if (flags_.seek) sim_->seek(*flags_.seek);
  if (!flags_.save.empty()) sim_->save(to_path(flags_.save), note_);
  if (!flags_.report.empty()) write_output(flags_.report, json_report(describe(), *sim_, report_, viewer_));
  if (!flags_.screenshot.empty())
    tw::save_png(viewer_->capture({.snapshot = sim_->publish()}), to_path(flags_.screenshot));
  if (lost_window_) std::rethrow_exception(lost_window_);
  if (has_no_display_) {
    tell_user(fmt::format("There is no display, so this ran offscreen. The picture is {}\n",
                          path_text(absolute(to_path(flags_.screenshot)))));
  }
  if (console_ == stdout) write_output("-", summary(*sim_, report_));
}

}  // namespace app
