#pragma once

#include <cstdio>
#include <exception>
#include <memory>

#include "common/blind_presenter.hpp"
#include "launcher/flags.hpp"
#include "launcher/frame_log.hpp"
#include "launcher/report.hpp"

namespace app {

/// Runs a game as its flags say. Call `begin`, `make_loop`, `run` and `finish`, in that order.
class Launcher {
 public:
  /// Fills in what the flags leave open, and checks that the outputs can be written. `program` marks the files.
  Launcher(std::string_view program, Flags& flags);

  /// Null with no display.
  std::unique_ptr<tw::Viewer> make_viewer() const;
  tw::net::MatchOptions match_options() const;

  /// Loads or replays, connects, and starts the recording. `match` is null for a game that has none.
  void begin(tw::Simulation& sim, tw::net::Match* match, std::string note = {});

  tw::Loop make_loop(tw::Viewer* viewer);
  void run(tw::Loop& loop);

  /// Writes the outputs. `describe` gives the first fields of the report.
  void finish(const std::function<ReportFields()>& describe);

 private:
  void start_replay(const std::filesystem::path& file);
  void write_profile(tw::Profiler& profiler) const;

  Flags& flags_;
  bool has_no_display_ = false;
  std::FILE* console_ = stdout;  // Standard error, if an output has taken standard output.
  std::string note_;

  tw::Simulation* sim_ = nullptr;
  tw::net::Match* match_ = nullptr;
  tw::Viewer* viewer_ = nullptr;
  BlindPresenter blind_presenter_;
  std::optional<FrameLog> frame_log_;

  tw::RunReport report_;
  std::exception_ptr lost_window_;  // The simulation is whole all the same, so its outputs are written first.
};

}  // namespace app
