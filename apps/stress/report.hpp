// What a run of the demo writes. docs/command-line.md describes the formats.
#pragma once

#include <tickwork/render/viewer.hpp>
#include "common/output_file.hpp"

#include "stress/options.hpp"

namespace stress {

/// The JSON of `--report`. `viewer` is null with no display.
std::string json_report(const Options& options, tw::Simulation& sim, const tw::RunReport& run,
                        const tw::Viewer* viewer);

/// The line for a reader at the terminal.
std::string summary(tw::Simulation& sim, const tw::RunReport& run);

/// The CSV of `--frame-log`.
class FrameLog {
 public:
  /// The run starts at game time `start`.
  FrameLog(std::string file, tw::Duration start);

  void add(const tw::Frame& frame);
  void finish() { file_.finish(); }

 private:
  app::OutputFile file_;
  tw::Duration start_;
};

}  // namespace stress
