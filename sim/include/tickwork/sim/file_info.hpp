#pragma once

#include <filesystem>
#include <string>

namespace tw {

/// The metadata of a save or a recording.
struct FileInfo {
  bool is_recording = false;
  bool cut_short = false;  ///< A recording that was never finished. It plays as far as it goes.
  std::string app;         ///< `SimulationOptions::app`, or the systems' names if that was empty.
  std::string note;        ///< What was given to `save` or `record`, of up to 1 MiB.
};

/// Checks a file against its checksums, and reads its header, which is enough to set up a simulation for it.
/// Throws with the file's name and the cause. Any thread.
FileInfo inspect_file(const std::filesystem::path& file);

}  // namespace tw
