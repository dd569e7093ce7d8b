#pragma once

#include "files/frames.hpp"
#include "time/timekeeper.hpp"

namespace tw::detail {

/// Saves and recordings, as `Simulation` offers them.
class SimulationFiles {
 public:
  SimulationFiles(Engine& engine, Timekeeper& time, const SimulationOptions& options)
      : engine_(engine), time_(time), app_(options.app), patience_(options.save_patience) {}

  void save(const std::filesystem::path& file, std::string_view note);
  LoadReport load(FrameReader in, const LoadOptions& options);
  void record(const std::filesystem::path& file, std::string_view note);
  void replay(FrameReader in);

 private:
  std::string app_name() const;
  void warn_of_lost_jobs(std::string_view type_name) const;

  Engine& engine_;
  Timekeeper& time_;
  std::string app_;
  Duration patience_;
};

}  // namespace tw::detail
