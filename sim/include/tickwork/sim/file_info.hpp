#pragma once

#include <filesystem>
#include <string>

#include <tickwork/runtime/time.hpp>

namespace tw {

/// What a save or a recording says of itself.
struct FileInfo {
  bool is_recording = false;
  bool cut_short = false;  ///< A recording that was never finished. It plays as far as it goes.
  std::string app;         ///< `SimulationOptions::app`, or what stands in for it.
  std::string note;        ///< What was given to `save` or `record`, of up to 1 MiB.
  TickRange ticks{};       ///< A save's one tick, or the lowest and the highest that a replay comes to.
};

/// Checks a file against its checksums, and reads enough to set up the simulation that will take it.
/// Throws with the file's name and the cause. Any thread.
FileInfo inspect_file(const std::filesystem::path& file);

}  // namespace tw
