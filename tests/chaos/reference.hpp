#pragma once

#include <map>

#include "chaos/game.hpp"
#include "chaos/notice_log.hpp"

namespace tw::chaos {

/// The rate at which each tick last ran.
using TickRates = std::map<std::int64_t, double>;

/// A second simulation of the solo game. It has one thread, the baseline instructions and no history, and only ever
/// ticks forwards.
class Reference {
 public:
  Reference(std::uint64_t seed, std::filesystem::path first_save);

  /// Runs from the start of the history of `sim` to its present, with the input that each tick ended up with. Throws
  /// unless that gives the same hash, and the notices that were heard.
  void verify(Simulation& sim, const TickRates& rates, const Notices& heard);

  /// Throws unless a snapshot shows the state that was last verified.
  void verify_snapshot(const Snapshot& snapshot);

  /// Saves the state that was last verified.
  void save(const std::filesystem::path& file) { sim_.save(file); }

  /// Says that history now starts at the state in one of those saves.
  void start_from(const std::filesystem::path& file, std::uint64_t hash);

 private:
  Simulation sim_;
  NoticeLog notices_{sim_};
  std::filesystem::path start_file_;
  std::uint64_t start_hash_ = 0;
};

/// Throws unless a recording plays to its end in `player`, and leaves that hash. Then checks seeks on its timeline.
void require_replay_ends_on(Simulation& player, const std::filesystem::path& recording, std::uint64_t hash);

}  // namespace tw::chaos
