#pragma once

#include <tickwork/runtime/presenter.hpp>

#include "common/output_file.hpp"

namespace app {

/// The CSV of `--frame-log`.
class FrameLog {
 public:
  /// The run starts at game time `start`.
  FrameLog(std::string file, tw::Duration start);

  void add(const tw::Frame& frame);
  void finish() { file_.finish(); }

 private:
  OutputFile file_;
  tw::Duration start_;
};

}  // namespace app
