#pragma once

#include "files/frames.hpp"
#include "time/timekeeper.hpp"

namespace tw::detail {

/// All that a save holds. Any thread may write it.
struct Save {
  FileInfo info;
  State state;
  double next_rate;
  MessageList answers{};

  void write(ByteSink& file) const;
};

/// Saves and recordings, as `Simulation` offers them.
class SimulationFiles {
 public:
  SimulationFiles(Engine& engine, Timekeeper& time, const SimulationOptions& options)
      : engine_(engine), time_(time), app_(options.app), patience_(options.save_job_timeout) {}

  /// The name that marks this app's files.
  std::string app_name() const;

  /// Captures the present, without the results of jobs that have no due tick.
  Save capture();

  void save(const std::filesystem::path& file, std::string_view note);
  LoadReport load(FrameReader in, const LoadOptions& options);
  void load(ValueReader& values);
  void record(const std::filesystem::path& file, std::string_view note);
  void replay(const FrameReader& in, bool is_open = false);

 private:
  void warn_of_lost_jobs(std::string_view type_name) const;

  Engine& engine_;
  Timekeeper& time_;
  std::string app_;
  Duration patience_;
};

}  // namespace tw::detail
