#pragma once

#include <filesystem>
#include <string>

#include <tickwork/runtime/time.hpp>

namespace tw {

/// The metadata of a save or a recording.
struct FileInfo {
  bool is_recording = false;
  bool cut_short = false;  ///< A recording that was never finished. It plays as far as it goes.
  std::string app;         ///< `SimulationOptions::app`, or the systems' names if that was empty.
  std::string note;        ///< What was given to `save` or `record`, of up to 1 MiB.
  TickRange ticks{};       ///< A save's tick, or the lowest and the highest tick of a recording.
};

/// Checks a file against its checksums, and reads enough to set up the simulation that will take it.
/// Throws with the file's name and the cause. Any thread.
FileInfo inspect_file(const std::filesystem::path& file);

}  // namespace tw
